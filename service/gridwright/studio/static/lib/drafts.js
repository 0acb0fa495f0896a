// What this browser keeps by itself: a form's last values, a game's moves, changes not yet sent.

import { toast } from "./notices.js";
import { say } from "./phrases.js";

const PREFIX = "gridwright.";
let hasWarned = false;

function load(storage, name, defaults) {
  try {
    return { ...structuredClone(defaults), ...JSON.parse(window[storage][PREFIX + name]) };
  } catch {
    return structuredClone(defaults);
  }
}

/** Whether there was room for it. */
function save(storage, name, members) {
  try {
    window[storage][PREFIX + name] = JSON.stringify(members);
    return true;
  } catch {
    return false;
  }
}

/** The saved members over those of `defaults`, which serve alone if nothing readable is saved. */
export const loadDraft = (name, defaults = {}) => load("localStorage", name, defaults);

export function saveDraft(name, draft) {
  if (save("localStorage", name, draft) || hasWarned) return;
  hasWarned = true;
  toast(say("This browser cannot keep your work, so a reload may lose some of it."), "error");
}

/** Likewise, for this tab alone. */
export const loadForTab = (name, defaults = {}) => load("sessionStorage", name, defaults);
export const saveForTab = (name, members) => save("sessionStorage", name, members);

export function savedNames() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

export function forgetDraft(name) {
  if (savedNames().includes(name)) localStorage.removeItem(PREFIX + name);
}

export function forgetTab() {
  if (saveForTab("owner", {})) sessionStorage.clear();
}

/** Calls `action` when another tab has saved under this name. */
export function whenSavedElsewhere(name, action, signal) {
  const listener = ({ key }) => [PREFIX + name, null].includes(key) && action();
  addEventListener("storage", listener, { signal });
}
