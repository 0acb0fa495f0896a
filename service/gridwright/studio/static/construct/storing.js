// From the draft to the library.

import { EMPTY } from "../crossword/layout.js";
import { notesOf, send } from "../lib/api.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { answerIn, cluesOf, keyOf } from "./clue-store.js";
import { LABELS } from "./edits.js";
import { gridOf } from "./formats.js";
import { symbolsOf } from "./symbols.js";

/** The puzzle as the service stores it. */
export function contentOf({ puzzle, layout, settings }) {
  const labels = Object.keys(LABELS).map((name) => [name, puzzle[name]?.trim() || null]);
  const whole = layout.slots.filter((slot) => answerIn(puzzle, slot));
  const [shown, byKey] = [cluesOf(puzzle, layout), new Map(whole.map((s) => [keyOf(s), s]))];
  const referenceTo = ({ number, direction }) => ({ number, direction });
  const clues = whole.map((slot) => {
    const { text, links } = shown.get(slot) ?? {};
    // A linked clue holds only while every part of its answer is in the grid.
    const stands = (part) =>
      byKey.has(part.slot) && answerIn(puzzle, byKey.get(part.slot)) === part.answer;
    const isBroken = links && !links.every(stands);
    return {
      ...referenceTo(slot),
      clue: text || null,
      enumeration: isBroken ? undefined : puzzle.enumerations[answerIn(puzzle, slot)],
      continued: isBroken ? undefined : links?.map((part) => referenceTo(byKey.get(part.slot))),
    };
  });
  const positions = (cells = []) =>
    cells.filter((cell) => layout.white[cell]).map((cell) => layout.position(cell));
  return {
    ...gridOf(puzzle, settings),
    symbols: symbolsOf(puzzle, settings),
    // A guess at the rules is no reason to change what the puzzle says of itself.
    style: settings.style === settings.guessedStyle ? null : settings.style,
    enumerations: settings.enumerations,
    circles: positions(puzzle.circles),
    shaded: positions(puzzle.shaded),
    ...Object.fromEntries(labels),
    clues,
  };
}

export function isSaved(draft) {
  return draft.stored?.content === JSON.stringify(contentOf(draft));
}

let lastSave = Promise.resolve();

/**
 * Stores the draft as its puzzle in the library. Resolves to the id, or to nothing if declined.
 * Unless that `isAsked` for, a puzzle that was only opened is not replaced without a question.
 */
export function save(draft, options = {}) {
  const saved = lastSave.then(() => saveNow(draft, options));
  lastSave = saved.catch(() => {});
  return saved;
}

async function saveNow(draft, { isAsked, asCopy }) {
  const { stored } = draft;
  const library = stored && !asCopy && (await storedNow(stored.id));
  if (!library) return store(draft);
  const hasChanged = stored.tag && library.tag.replace("W/", "") !== stored.tag.replace("W/", "");
  if (isSaved(draft) && !hasChanged) return stored.id;
  const doubt = [
    hasChanged && "The puzzle in the library has been changed since this draft opened or saved it.",
    library.isFull &&
      draft.puzzle.cells.includes(EMPTY) &&
      "The puzzle in the library is full, and this grid has empty cells.",
    !isAsked &&
      !stored.isOurs &&
      "Files are made from the library, which has this puzzle as it was before your changes.",
  ].find(Boolean);
  const choice = doubt ? await askWhere(doubt) : "replace";
  if (choice !== "replace") return choice && store(draft);
  return store(draft, library).catch((error) => {
    if (error.code !== "puzzle_in_book") throw error;
    toast("The puzzle that you opened is in a book and stays as it is. Yours is a new one.");
    return store(draft);
  });
}

async function storedNow(id) {
  try {
    const response = await send("GET", `/puzzles/${id}`);
    const isFull = !(await response.json()).solution.flat().includes("*");
    return { id, tag: response.headers.get("ETag"), isFull };
  } catch (error) {
    if (error.status !== 404) throw error;
  }
}

/** In place of `old`, or else as a new puzzle. */
async function store(draft, old) {
  const content = contentOf(draft);
  const { wordlists, alphabet } = draft.settings;
  const json = { ...content, wordlists, language: alphabet.language, alphabet: alphabet.letters };
  const response = await (old
    ? send("PUT", `/puzzles/${old.id}`, { json, headers: { "If-Match": old.tag } })
    : send("POST", "/grids/save", { json }));
  const [{ id }, tag] = [await response.json(), response.headers.get("ETag")];
  draft.stored = { id, tag, content: JSON.stringify(content), isOurs: true };
  draft.changed();
  for (const note of notesOf(response)) toast(note, "warning");
  return id;
}

function askWhere(doubt) {
  const radio = (value, label) => {
    const input = h("input", { type: "radio", name: "where", value, checked: value === "copy" });
    return h("label", { class: "check" }, input, label);
  };
  const choices = h(
    "div",
    {},
    radio("copy", "Save as a new puzzle, and keep both"),
    radio("replace", "Replace the puzzle in the library"),
  );
  return openDialog({
    title: "Where shall it go?",
    body: [h("p", {}, doubt), choices],
    action: "Save",
    onSubmit: () => choices.querySelector(":checked").value,
  });
}
