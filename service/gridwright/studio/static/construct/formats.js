// Between a puzzle in the making and the forms in which the service gives and takes a grid.

import { Layout, cellsOf } from "../crossword/layout.js";
import { answerIn, keyOf } from "./clue-store.js";
import { LABELS, blankPuzzle } from "./edits.js";
import { standIn } from "./symbols.js";

export function fromCrossword(crossword) {
  const { width, height, entries, bars } = crossword;
  const puzzle = { ...blankPuzzle(width, height), cells: cellsOf(crossword.solution), bars };
  const layout = new Layout(puzzle);
  const placeOf = (entry) => {
    const slot = layout.slotNamed(entry);
    return { slot: keyOf(slot), answer: answerIn(puzzle, slot) };
  };
  for (const entry of entries) {
    const links = entry.continued.length ? entry.continued.map(placeOf) : undefined;
    if (entry.clue || links)
      puzzle.clues.push({ ...placeOf(entry), text: entry.clue ?? "", links });
    if (entry.enumeration) puzzle.enumerations[entry.answer] = entry.enumeration;
  }
  puzzle.allowed = entries.map(({ answer }) => answer);
  for (const label of Object.keys(LABELS)) puzzle[label] = crossword[label] ?? "";
  const cellsAt = (positions) => positions.map((position) => layout.cellAt(position));
  return { ...puzzle, circles: cellsAt(crossword.circles), shaded: cellsAt(crossword.shaded) };
}

/** The fields of a request that give the grid. */
export function gridOf(puzzle, { alphabet }) {
  const cells = puzzle.cells.map((cell) => standIn(cell, alphabet));
  return {
    grid: rowsOf({ ...puzzle, cells }),
    bars: puzzle.bars?.length ? puzzle.bars : undefined,
  };
}

/** The grid as the service reads it. */
export function rowsOf({ width, height, cells }) {
  const forms = cells.map((cell) => ([...cell].length > 1 ? `{${cell}}` : cell || "."));
  return Array.from({ length: height }, (_, row) =>
    forms.slice(row * width, (row + 1) * width).join(""),
  );
}

export function cellsOfRows(rows) {
  const forms = rows.join("").match(/\{[^}]*\}|./gu);
  return forms.map((form) => form.replace(/[{}.*]/g, ""));
}
