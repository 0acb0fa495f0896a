// A puzzle in the making, and the changes to it. Each change gives a new puzzle, for undo's sake.
// `suggested` lists the cells whose letters came from the filler, and not from the constructor.
// `erased` has the letters that a ban or a candidate took out, for the next fill to stay close to.
// `allowed` has the answers that the puzzle was opened with, which need be in no list.

import { BLOCK, EMPTY, Layout, OUTSIDE, SIDES, isWhite } from "../crossword/layout.js";
import { answerIn, cluedCells, cluesOf, withClues } from "./clue-store.js";

export const SYMMETRIES = {
  rotational: "Half turn",
  mirror: "Left to right",
  vertical: "Top to bottom",
  diagonal: "Diagonal",
  none: "None",
};
export const LABELS = { title: "Title", author: "Author", copyright: "Copyright", notes: "Notes" };

export function blankPuzzle(width, height) {
  const cells = Array(width * height).fill(EMPTY);
  return { width, height, cells, suggested: [], circles: [], clues: [], enumerations: {} };
}

/** `changes` holds pairs of a cell and its new content. */
export function withCells(puzzle, changes, { areSuggested = false } = {}) {
  const [cells, suggested] = [[...puzzle.cells], new Set(puzzle.suggested)];
  const erased = { ...puzzle.erased };
  for (const [cell, content] of changes) {
    cells[cell] = content;
    delete erased[cell];
    if (areSuggested && isWhite(content)) suggested.add(cell);
    else suggested.delete(cell);
  }
  const circles = puzzle.circles.filter((cell) => isWhite(cells[cell]));
  return {
    ...puzzle,
    cells,
    circles,
    suggested: [...suggested],
    erased: Object.keys(erased).length ? erased : undefined,
  };
}

export function emptied(puzzle, cells) {
  const white = cells.filter((cell) => isWhite(puzzle.cells[cell]));
  return withCells(
    puzzle,
    white.map((cell) => [cell, EMPTY]),
  );
}

/** Whether the filler may write in the cell without being told to. */
export function isLoose({ cells, suggested }, cell) {
  return cells[cell] === EMPTY || suggested.includes(cell);
}

export function withoutSuggestions(puzzle, cells = puzzle.suggested) {
  const suggested = new Set(puzzle.suggested);
  return emptied(
    { ...puzzle, erased: undefined },
    cells.filter((cell) => suggested.has(cell)),
  );
}

export function withSuggestionsKept(puzzle, cells = puzzle.suggested) {
  const kept = new Set(cells);
  return { ...puzzle, suggested: puzzle.suggested.filter((cell) => !kept.has(cell)) };
}

/** Blocks the cells and their twins, or frees them if the first is a block. */
export function withBlocksToggled(puzzle, cells, symmetry) {
  const content = isWhite(puzzle.cells[cells[0]]) ? BLOCK : EMPTY;
  const changed = cells
    .flatMap((cell) => [cell, twinOf(puzzle, cell, symmetry)])
    .filter((cell) => isWhite(puzzle.cells[cell]) === (content === BLOCK));
  return withCells(
    puzzle,
    changed.map((cell) => [cell, content]),
  );
}

/** The bar after the cell in this direction and its twin, put in or taken out. */
export function withBarToggled(puzzle, cell, direction, symmetry) {
  const layout = new Layout(puzzle);
  const pair = [cell, layout.beside(cell, direction, 1)];
  if (!pair.every((each) => layout.white[each])) return puzzle;
  const [bar, twin] = [pair, pair.map((each) => twinOf(puzzle, each, symmetry))].map((cells) => {
    const [[row, col], [otherRow]] = cells.toSorted((a, b) => a - b).map((c) => layout.position(c));
    return { row, col, side: SIDES[row === otherRow ? "across" : "down"] };
  });
  const isSame = (one, other) => ["row", "col", "side"].every((name) => one[name] === other[name]);
  const others = (puzzle.bars ?? []).filter((each) => !isSame(each, bar) && !isSame(each, twin));
  const added = isSame(bar, twin) ? [bar] : [bar, twin];
  return { ...puzzle, bars: layout.hasBar(cell, direction, 1) ? others : [...others, ...added] };
}

export function twinOf({ width, height }, cell, symmetry) {
  const [row, col] = [Math.floor(cell / width), cell % width];
  const twins = {
    rotational: width * height - 1 - cell,
    mirror: row * width + width - 1 - col,
    vertical: (height - 1 - row) * width + col,
    diagonal: width === height ? col * width + row : cell,
  };
  return twins[symmetry] ?? cell;
}

/** Typing on a block frees it, and its twin too. */
export function withLetters(puzzle, cell, letters, symmetry) {
  const freed = puzzle.cells[cell] === BLOCK ? withBlocksToggled(puzzle, [cell], symmetry) : puzzle;
  return withCells(freed, [[cell, letters]]);
}

export function withCirclesToggled(puzzle, cells) {
  const white = cells.filter((cell) => isWhite(puzzle.cells[cell]));
  const others = puzzle.circles.filter((cell) => !white.includes(cell));
  const wereAllCircled = white.every((cell) => puzzle.circles.includes(cell));
  return { ...puzzle, circles: wereAllCircled ? others : [...others, ...white] };
}

/** Empties the cells, and notes what they held. */
function takenOut(puzzle, cells) {
  const held = cells.map((cell) => [cell, puzzle.cells[cell]]).filter(([, letters]) => letters);
  return { ...emptied(puzzle, cells), erased: { ...puzzle.erased, ...Object.fromEntries(held) } };
}

/** Of its letters, those go that matter least: the filler's, and those of no word with a clue. */
export function withoutWord(puzzle, layout, answer) {
  const clued = cluedCells(puzzle, layout, [answer]);
  const cells = layout.slots
    .filter((slot) => answerIn(puzzle, slot) === answer)
    .flatMap((slot) => {
      const loose = slot.cells.filter((cell) => isLoose(puzzle, cell));
      const own = loose.length ? loose : slot.cells;
      const unclued = own.filter((cell) => !clued.has(cell));
      return unclued.length ? unclued : own.slice(0, 1);
    });
  return takenOut(puzzle, cells);
}

/** The filler's words that the new one breaks are taken out, but for letters of clued words. */
export function withWord(puzzle, layout, slot, answer) {
  const letters = [...answer];
  const changes = slot.cells.map((cell) => {
    const room = [...puzzle.cells[cell]].length || 1;
    return [cell, letters.splice(0, room).join("")];
  });
  const isBroken = ([cell, now]) => ![EMPTY, now].includes(puzzle.cells[cell]);
  const broken = changes.filter(isBroken).map(([cell]) => cell);
  const placed = withCells(puzzle, changes);
  const clued = cluedCells(placed, layout);
  const loosened = layout.slots
    .filter(({ cells }) => cells.some((cell) => broken.includes(cell)))
    .flatMap(({ cells }) => cells.filter((cell) => isLoose(placed, cell) && !clued.has(cell)));
  return takenOut(placed, loosened);
}

/** Puts a fill's letters into the empty and the `cleared` cells, and its clues where none are. */
export function withFill(puzzle, fill, cleared) {
  const open = new Set(cleared);
  const changes = [...fill.cells.entries()].filter(
    ([cell, letters]) =>
      (puzzle.cells[cell] === EMPTY || open.has(cell)) &&
      ![EMPTY, OUTSIDE, puzzle.cells[cell]].includes(letters),
  );
  const filled = withCells(puzzle, changes, { areSuggested: true });
  const layout = new Layout(filled);
  const [shown, offered] = [
    cluesOf(filled, layout),
    cluesOf({ ...filled, clues: fill.clues ?? [] }, layout),
  ];
  // Clues that earlier fills brought go with their words, or they would pile up.
  const inUse = new Set(shown.values());
  const clues = filled.clues.filter((clue) => !clue.isFillers || inUse.has(clue));
  const brought = [...offered].filter(([slot]) => !shown.has(slot) && answerIn(filled, slot));
  const texts = brought.map(([slot, { text }]) => [slot, text]);
  return withClues({ ...filled, clues }, layout, texts, { isFillers: true });
}
