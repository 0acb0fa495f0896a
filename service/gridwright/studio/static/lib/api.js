// The client of /v1. Paths are given without that prefix, as in "/jobs".

import { given } from "./form.js";
import { authorisation, currentKey, replaceKey } from "./key.js";
import { isAbort, toast } from "./notices.js";
import { plainMessage, plainText } from "./wording.js";

// A longer Retry-After is the user's to know about, not ours to sit out.
const PATIENCE_SECONDS = 10;
const MAX_RETRIES = 3;
// Browsers finish a request of up to 64 KB after its page has closed. A character may take 3 bytes.
const LONGEST_PARTING_BODY = 20_000;

/** A refusal or a failed job. `details` has the further members, such as `field` and `row`. */
export class ApiError extends Error {
  name = "ApiError";

  constructor({ code, message, details = {}, status }) {
    super(plainMessage({ code, message, details }));
    Object.assign(this, { code, details, status });
  }
}

/** Whether the service is away or busy, so that asking again later may do. */
export function isPassing({ code, status }) {
  return code === "unreachable" || status === 429 || status > 500;
}

export function pause(seconds, signal) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal?.addEventListener("abort", abort, { once: true });
    setTimeout(() => resolve(signal?.removeEventListener("abort", abort)), seconds * 1000);
  });
}

/** Gives a successful Response, or throws. Options: `query`, `json` or `body`, `headers`, `signal`. */
export async function send(method, path, options = {}) {
  const { query = {}, json, body = JSON.stringify(json), signal, outlivesPage } = options;
  const keepalive = outlivesPage && document.hidden && body.length < LONGEST_PARTING_BODY;
  const search = String(new URLSearchParams(given(query)));
  const url = `v1${path}${search && `?${search}`}`;
  const type = json === undefined ? {} : { "Content-Type": "application/json" };
  for (let retries = 0; ;) {
    const key = await currentKey();
    const headers = { ...type, ...options.headers, ...authorisation(key) };
    const response = await fetch(url, { method, headers, body, signal, keepalive }).catch(
      unreachable,
    );
    if (response.ok) return response;
    const wait = Number(response.headers.get("Retry-After") ?? NaN);
    if (response.status === 401) await replaceKey(key);
    else if (wait <= PATIENCE_SECONDS && retries++ < MAX_RETRIES) await pause(wait, signal);
    else throw await refusal(response);
  }
}

function unreachable(error) {
  if (isAbort(error)) throw error;
  const message = "The service cannot be reached. Check that it is running, and try again.";
  throw new ApiError({ code: "unreachable", message });
}

async function refusal(response) {
  const { code, detail, ...details } = await response.json().catch(() => ({}));
  const message = detail ?? "The service is not answering as it should. Try again in a moment.";
  return new ApiError({ code, message, details, status: response.status });
}

async function call(method, path, options) {
  const response = await send(method, path, options);
  for (const note of notesOf(response)) toast(note, "warning");
  return response.status === 204 ? null : response.json().catch(unreachable);
}

export const api = {
  get: (path, options) => call("GET", path, options),
  post: (path, json, options) => call("POST", path, { json, ...options }),
  put: (path, json, options) => call("PUT", path, { json, ...options }),
  patch: (path, json, options) => call("PATCH", path, { json, ...options }),
  delete: (path, options) => call("DELETE", path, options),
};

/** Every item of a collection, from all of its pages. */
export async function allItems(path, { query, signal } = {}) {
  const items = [];
  let cursor;
  do {
    const page = await api.get(path, { query: { ...query, limit: 1000, cursor }, signal });
    items.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return items;
}

/** The owner's lists, newest first, and then the built-in ones by name. */
export async function allLists(signal) {
  const lists = await allItems("/wordlists", { signal });
  const builtIn = lists.filter((list) => list.read_only);
  builtIn.sort((one, other) => one.name.localeCompare(other.name, "en"));
  return [...lists.filter((list) => !list.read_only), ...builtIn];
}

/** What a format could not hold, as sentences. */
export function notesOf(response) {
  return JSON.parse(response.headers.get("Gridwright-Notes") ?? "[]").map(plainText);
}
