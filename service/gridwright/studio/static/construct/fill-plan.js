// What a fill may change, and its request.

import { EMPTY, isWhite } from "../crossword/layout.js";
import { wordChoice } from "./advice.js";
import { answerIn, cluedCells } from "./clue-store.js";
import { emptied, isLoose, twinOf } from "./edits.js";
import { gridOf } from "./formats.js";
import { standIn } from "./symbols.js";

const EXTRA_BLOCKS = 6;

/** The wish that failed, with leave to add blocks. `symmetries` are those that the grid has. */
export function withBlocks({ region, mends }, { puzzle, layout, settings }, symmetries = []) {
  const isKept = [...symmetries, "none"].includes(settings.symmetry);
  const symmetry = isKept ? settings.symmetry : symmetries[0];
  const blocks = {
    extra_blocks: EXTRA_BLOCKS,
    block_rules: ["american", "british"].find((style) => style === settings.style),
    block_symmetry: symmetry,
    circles: [...puzzle.circles, ...(puzzle.shaded ?? [])].map((cell) => layout.position(cell)),
  };
  // A twin that falls among the filler's letters needs the words there changed too.
  const twins = region.map((cell) => twinOf(puzzle, cell, symmetry));
  const spreads = twins.some((cell) => puzzle.suggested.includes(cell) && !region.includes(cell));
  return spreads ? { region: [], mends: true, blocks } : { region, mends, blocks };
}

/**
 * In a `region`, the filler's letters are replaced, or typed ones if it has no others. In a grid
 * with gaps or junk, as few of the filler's letters as will do. In a full one, all of them.
 * Words with a written clue are spared at first: `spares` says whether that kept any.
 */
export function planFill({ puzzle, layout, settings }, wish) {
  const { mends, blocks, sparesClued = true } = wish;
  const region = wish.region.filter((cell) => isWhite(puzzle.cells[cell]));
  const isMending = !region.length && (mends || puzzle.cells.includes(EMPTY));
  const loose = region.filter((cell) => isLoose(puzzle, cell));
  const movable = loose.length ? loose : region.length ? region : puzzle.suggested;
  const earlier = {
    ...puzzle,
    cells: puzzle.cells.map((now, at) => now || (puzzle.erased?.[at] ?? EMPTY)),
  };
  const clued = cluedCells(earlier, layout, settings.banned);
  const unclued = movable.filter((cell) => !clued.has(cell) || puzzle.cells[cell] === EMPTY);
  const spares =
    sparesClued && unclued.length < movable.length && (isMending || unclued.length > 0);
  const cleared = spares ? unclued : movable;
  const hasEarlier =
    isMending && (cleared.length > 0 || Object.keys(puzzle.erased ?? {}).length > 0);
  const request = {
    kind: "fill",
    ...gridOf(emptied(puzzle, cleared), settings),
    region: region.length ? region.map((cell) => layout.position(cell)) : undefined,
    earlier: hasEarlier ? gridOf(earlier, settings).grid : undefined,
    allow: ownAnswers(puzzle, layout, region, settings),
    effort: settings.effort,
    ...wordChoice(settings),
    ...blocks,
  };
  return { request, plan: { region, cleared, mends, blocks, spares } };
}

/** Those that it was opened with, and typed ones that only reach into the region. */
function ownAnswers(puzzle, layout, region, { alphabet }) {
  const inside = new Set(region);
  const reachesIn = ({ cells }) =>
    cells.some((c) => inside.has(c)) && !cells.every((c) => inside.has(c));
  const crossing = layout.slots.filter(reachesIn).map((slot) => answerIn(puzzle, slot));
  const answers = new Set([...(puzzle.allowed ?? []), ...crossing]);
  return [...answers].filter((answer) => answer && standIn(answer, alphabet) === answer);
}
