// Submitting jobs and following them, with or without a progress bar.

import { api, ApiError, isPassing, pause } from "./api.js";
import { actionButton } from "./controls.js";
import { h } from "./dom.js";

const POLL_SECONDS = 0.5;
const RECONNECT_SECONDS = 2;
/** A wait without any progress is explained after this long. */
export const LONG_WAIT_MILLISECONDS = 4000;
export const COMPILING =
  "After an install or an upgrade, Gridwright first compiles its engine. That takes up to a minute, and happens once.";

// These have been compiled, so a wait for them has another cause.
const kindsRun = new Set();

export function isUnfinished(job) {
  return job.state === "queued" || job.state === "running";
}

export function submitJob(request) {
  return api.post("/jobs", request);
}

export function cancelJob(id) {
  return api.post(`/jobs/${id}/cancel`);
}

/** What `ask` gives. It is called again for as long as the service is away or busy. */
export async function untilAnswered(ask, signal) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (!isPassing(error)) throw error;
      await pause(RECONNECT_SECONDS, signal);
    }
  }
}

/** The job once it has ended, however it did. A job outlives a restart, and so does this. */
export async function followJob(job, { onProgress, onAway, signal } = {}) {
  while (isUnfinished(job)) {
    onProgress?.(job);
    const asked = performance.now();
    try {
      job = await api.get(`/jobs/${job.id}`, { query: { wait: POLL_SECONDS }, signal });
    } catch (error) {
      if (!isPassing(error)) throw error;
      onAway?.();
      await pause(RECONNECT_SECONDS, signal);
    }
    // A busy server answers at once instead of waiting.
    if (isUnfinished(job)) await pause(POLL_SECONDS - (performance.now() - asked) / 1000, signal);
  }
  return job;
}

/** The result of a job that succeeded. A failed job throws its error; a cancelled one, an abort. */
export function resultOf(job) {
  if (job.state === "cancelled") throw new DOMException("Cancelled.", "AbortError");
  if (job.state === "failed") throw new ApiError(job.error);
  return job.result;
}

/** A progress bar with a Cancel button, hidden while idle. `signal` stops the following only. */
export function jobProgress(signal) {
  let current;
  const status = h("span", { role: "status" });
  const count = h("span", { class: "muted" });
  const bar = h("progress", { "aria-label": "Progress" });
  const cancel = () => current && cancelJob(current.id);
  const stop = actionButton("Cancel", cancel, { class: "button small" });
  const text = h("div", { class: "job-text" }, status, count);
  const why = h("p", { class: "hint", hidden: true }, COMPILING);
  const element = h("div", { class: "job", hidden: true }, h("div", {}, text, bar, why), stop);

  function say(words) {
    if (status.textContent !== words) status.textContent = words;
  }

  function show({ state, progress: { done, total } }, label, own) {
    say(state === "queued" && !done ? "Waiting for a worker…" : `${label}…`);
    const isMeasured = done > 0 && total > 1;
    count.textContent = own?.caption ?? (isMeasured ? `${Math.floor((100 * done) / total)}%` : "");
    if (own || isMeasured) bar.value = own?.share ?? done / total;
    else bar.removeAttribute("value");
  }

  /** `measure` may give a `share` and a `caption` to show in place of the job's own count. */
  async function follow(job, { label = "Working", measure, onProgress } = {}) {
    const opener = document.activeElement;
    const since = performance.now();
    [current, why.hidden] = [job, true];
    element.hidden = !isUnfinished(job);
    try {
      const ended = await followJob(job, {
        signal,
        onAway: () => say("The service is not answering. Still trying…"),
        onProgress(now) {
          const isLong = performance.now() - since > LONG_WAIT_MILLISECONDS;
          if (current === job) {
            show(now, label, measure?.(now));
            why.hidden = !isLong || now.progress.done > 0 || kindsRun.has(now.kind);
          }
          onProgress?.(now);
        },
      });
      if (ended.state === "succeeded") kindsRun.add(ended.kind);
      return ended;
    } finally {
      if (current === job) {
        if (document.activeElement === stop) opener.focus();
        [current, element.hidden] = [undefined, true];
      }
    }
  }

  const run = async (request, options) => follow(await submitJob(request), options);
  return { element, run, follow, cancel };
}
