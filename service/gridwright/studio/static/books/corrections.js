// Corrections that this tab has not yet bound, by puzzle: `{title, clues: {"1 across": text}}`.

import { api } from "../lib/api.js";
import { loadForTab, saveForTab } from "../lib/drafts.js";

export const loadCorrections = ({ id }) => loadForTab(`corrections.${id}`);
export const saveCorrections = ({ id }, pending) => saveForTab(`corrections.${id}`, pending);

/** Takes over those that were typed in an earlier edition, unless their puzzle was replaced. */
export async function carryCorrections(book, contents, signal) {
  const puzzleAt = ({ id }) => api.get(`/puzzles/${id}`, { signal });
  for (const earlier of book.editions.slice(0, -1).reverse()) {
    const typed = Object.entries(loadCorrections(earlier));
    if (!typed.length) continue;
    const { items } = await api.get(`/books/${earlier.id}/contents`, { signal });
    const carried = {};
    for (const [number, edits] of typed) {
      const places = [items, contents].map((each) => each[number - 1]);
      const [was, now] = await Promise.all(places.map(puzzleAt));
      const answers = answersOf(now);
      if (was.id === now.id || (answers && answers === answersOf(was)))
        carried[number] = unbound(edits, now);
    }
    if (saveCorrections(book, { ...carried, ...loadCorrections(book) }))
      saveCorrections(earlier, {});
  }
}

const answersOf = ({ entries = [] }) => entries.map(({ answer }) => answer).join();

function unbound({ title, clues }, puzzle) {
  const plain = (text) => (text ?? "").normalize().trim().replace(/\s+/g, " ");
  const ifNew = (text, printed) => (plain(text) === plain(printed) ? undefined : text);
  const named = (puzzle.entries ?? []).map(({ number, direction, clue }) => {
    const name = `${number} ${direction}`;
    return [name, ifNew(clues[name], clue)];
  });
  return { title: ifNew(title, puzzle.title), clues: Object.fromEntries(named) };
}
