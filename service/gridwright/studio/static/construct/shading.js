// How each white cell looks, from what the service has said of the grid.

import { EMPTY } from "../crossword/layout.js";
import { problemsOf } from "./advice.js";
import { twinOf } from "./edits.js";

// The most words that a slot may have left for each shade, darkest first.
const SHADES = [
  [3, "tight-3"],
  [12, "tight-2"],
  [50, "tight-1"],
];

export function shading(draft, advice, filler) {
  const { puzzle, layout, cursor, settings } = draft;
  const cellsOf = (names = []) => names.flatMap((name) => layout.slotNamed(name)?.cells ?? []);
  // Before the first block, every slot spans the grid, and it is no news that they are hard.
  const isUntouched = puzzle.cells.every((cell) => cell === EMPTY);
  const survey = settings.showsTightSpots && !isUntouched ? advice.survey.answer : null;
  const marked = {
    suggested: puzzle.suggested,
    twin: [twinOf(puzzle, cursor.cell, settings.symmetry)],
    broken: problemsOf(draft, advice).flatMap(({ cells }) => cells.map((at) => layout.cellAt(at))),
    dead: cellsOf(survey?.dead_ends),
    stuck: cellsOf(filler.failure?.details?.slots),
  };
  const sets = Object.entries(marked).map(([name, cells]) => [name, new Set(cells)]);
  const fewestWords = new Map();
  for (const slot of survey?.slots ?? []) {
    for (const cell of cellsOf([slot])) {
      fewestWords.set(cell, Math.min(slot.count, fewestWords.get(cell) ?? Infinity));
    }
  }
  const possible = survey?.cells.flat() ?? [];

  return (cell) => {
    const classes = sets.map(([name, cells]) => cells.has(cell) && name);
    if (puzzle.cells[cell] !== EMPTY) return { classes };
    classes.push(SHADES.find(([most]) => fewestWords.get(cell) <= most)?.[1]);
    const isForced = [...(possible[cell] ?? "")].length === 1;
    return { classes, ghost: filler.preview[cell] || (isForced ? possible[cell] : "") };
  };
}
