// A puzzle's `clues`. Each names its `slot`, and the `answer` that it was written for, or null if
// it was written before the slot had one. None that a person wrote is ever dropped: it shows
// again when its answer comes back. `isFillers` marks those that came from a word list.

import { BLOCK, EMPTY, Layout, readingsOf } from "../crossword/layout.js";

/** Unlike its number, this outlasts changes elsewhere in the grid. */
export const keyOf = ({ direction, cells }) => `${direction} ${cells[0]} ${cells.length}`;

export function answerIn({ cells }, slot) {
  const letters = slot.cells.map((cell) => readingsOf(cells[cell])[0]);
  return letters.includes(EMPTY) || letters.includes(BLOCK) ? null : letters.join("");
}

/** The slot's letters, with a dot for each empty cell. */
export function dottedPattern({ cells }, slot) {
  return slot.cells.map((cell) => cells[cell] || "·").join("");
}

export const isWritten = (clue) => Boolean(clue?.text) && !clue.isFillers;

/** The clue of each slot that has one. */
export function cluesOf(puzzle, layout) {
  const [bySlot, found] = [Map.groupBy(puzzle.clues, ({ slot }) => slot), new Map()];
  for (const slot of layout.slots) {
    const [own, answer] = [bySlot.get(keyOf(slot)) ?? [], answerIn(puzzle, slot)];
    const isBegun = (clue) => !answer && isWritten(clue) && isPartOf(puzzle, slot, clue.answer);
    const clue =
      own.find((each) => each.answer === null) ??
      own.findLast((each) => each.answer === answer || isBegun(each));
    if (clue) found.set(slot, clue);
  }
  return found;
}

/** The slots that have a whole word and no clue. */
export function uncluedSlots(puzzle, layout) {
  const clues = cluesOf(puzzle, layout);
  return layout.slots.filter((slot) => answerIn(puzzle, slot) && !clues.get(slot)?.text);
}

function isPartOf({ cells }, slot, answer) {
  const letters = slot.cells.map((cell) => readingsOf(cells[cell])[0]);
  const pattern = letters.map((each) => each.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&") || ".");
  return letters.some(Boolean) && new RegExp(`^${pattern.join("")}$`, "u").test(answer);
}

/** `texts` holds pairs of a slot and its new clue. */
export function withClues(puzzle, layout, texts, { isFillers } = {}) {
  const [shown, clues] = [cluesOf(puzzle, layout), new Set(puzzle.clues)];
  for (const [slot, text] of texts) {
    const [before, answer] = [shown.get(slot), answerIn(puzzle, slot)];
    clues.delete(before);
    if (text || answer) clues.add({ ...before, slot: keyOf(slot), answer, text, isFillers });
  }
  return { ...puzzle, clues: [...clues] };
}

/** A word that was just completed takes a clue that was written for it and that it has left. */
export function withCluesMoved(puzzle, before) {
  if (puzzle.cells === before.cells && puzzle.bars === before.bars) return puzzle;
  const [layout, earlier] = [new Layout(puzzle), new Layout(before)];
  const stood = new Map(earlier.slots.map((slot) => [keyOf(slot), answerIn(before, slot)]));
  const shown = cluesOf(puzzle, layout);
  const inUse = new Set([...shown].map(([slot, clue]) => answerIn(puzzle, slot) && clue));
  const spare = puzzle.clues.filter((clue) => !inUse.has(clue));
  const moved = layout.slots.flatMap((slot) => {
    const answer = answerIn(puzzle, slot);
    if (!answer || stood.get(keyOf(slot)) === answer || isWritten(shown.get(slot))) return [];
    const clue = spare.findLast((each) => each.answer === answer && isWritten(each));
    return clue ? [{ ...clue, slot: keyOf(slot) }] : [];
  });
  return moved.length ? { ...puzzle, clues: [...puzzle.clues, ...moved] } : puzzle;
}

/** The slots with a written clue whose word `after` changes or breaks, and those words. */
export function cluedWordsLost(puzzle, layout, after) {
  return [...cluesOf(puzzle, layout)].flatMap(([slot, clue]) => {
    const [was, now] = [answerIn(puzzle, slot), answerIn(after, slot)];
    const answer = was ?? clue.answer;
    const isLost = isWritten(clue) && answer && now !== answer && (was || now);
    return isLost ? [{ slot, answer, now }] : [];
  });
}

/** The cells of the whole words that have a written clue, other than those in `but`. */
export function cluedCells(puzzle, layout, but = []) {
  const isKept = ([slot, clue]) => {
    const answer = answerIn(puzzle, slot);
    return isWritten(clue) && answer && !but.includes(answer);
  };
  return new Set([...cluesOf(puzzle, layout)].filter(isKept).flatMap(([slot]) => slot.cells));
}

/** A puzzle of the time when clues were filed by answer, and a repeated answer's as "CAT 2". */
export function withCluesUpToDate({ fillersClues = {}, ...puzzle }) {
  if (Array.isArray(puzzle.clues)) return puzzle;
  const [slots, uses] = [new Map(), new Map()];
  for (const slot of new Layout(puzzle).slots) {
    const answer = answerIn(puzzle, slot);
    uses.set(answer, (uses.get(answer) ?? 0) + 1);
    slots.set(uses.get(answer) === 1 ? answer : `${answer} ${uses.get(answer)}`, keyOf(slot));
  }
  const clues = Object.entries(puzzle.clues).map(([key, text]) => ({
    slot: slots.get(key) ?? null,
    answer: key.split(" ")[0],
    text,
    isFillers: fillersClues[key] === text,
  }));
  return { ...puzzle, clues };
}
