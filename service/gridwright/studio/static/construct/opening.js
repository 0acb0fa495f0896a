// From an address to a draft: one that is kept, or a new one of a puzzle in the library.

import { alphabetOfCrossword } from "../crossword/alphabets.js";
import { hasManyUncrossed } from "../crossword/customs.js";
import { Layout, isWhite } from "../crossword/layout.js";
import { allLists, api, send } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { humanise } from "../lib/format.js";
import { draftAddress, openDraft } from "../lib/kept-draft.js";
import { notice } from "../lib/notices.js";
import { sendAll } from "../lib/outbox.js";
import { withCluesUpToDate } from "./clue-store.js";
import { Draft, newContent } from "./draft.js";
import { SYMMETRIES, twinOf } from "./edits.js";
import { fromCrossword } from "./formats.js";
import { contentOf, isSaved } from "./storing.js";

// A list suits a puzzle whose cells it can nearly all spell. The rest are rebus cells.
const LEAST_SHARE_SPELT = 0.7;

/** The `draft`, and perhaps a `remark` to show. */
export async function draftAt({ id, draft: draftId }, signal) {
  const open = async (which, content = newContent()) =>
    new Draft(await openDraft("construct", which, signal), content);
  if (!id) return { draft: await open(draftId) };
  const response = await send("GET", `/puzzles/${encodeURIComponent(id)}`, { signal });
  const [crossword, tag] = [await response.json(), response.headers.get("ETag")];
  if (crossword.type !== "crossword") {
    const message = `Construct edits crosswords, and this is of another type: ${humanise(crossword.type)}.`;
    throw Object.assign(new Error(message), { name: "ApiError", status: 404 });
  }
  // The draft that saved it knows more: the filler's letters, the bans, the clues set aside.
  const last = await lastDraftOf(id, signal);
  if (last?.isSaved && last.tag === tag) return { draft: await open(last.id) };
  const draft = await open("new", await contentFor(crossword, tag));
  const link = last && !last.isSaved && h("a", { href: draftAddress(last) }, "Open that draft");
  const text =
    "This is the puzzle as it is in the library. You also have a draft of it with changes. ";
  return { draft, remark: link && notice("info", text, link) };
}

async function lastDraftOf(puzzleId, signal) {
  await sendAll();
  const query = { kind: "construct", puzzle: puzzleId, limit: 1 };
  const [last] = (await api.get("/drafts", { query, signal })).items;
  if (!last) return undefined;
  const { content } = await api.get(`/drafts/${last.id}`, { signal });
  const puzzle = withCluesUpToDate(content.puzzle);
  const work = { ...content, puzzle, layout: new Layout(puzzle) };
  return { ...last, tag: content.stored?.tag, isSaved: isSaved(work) };
}

async function contentFor(crossword, tag) {
  const puzzle = fromCrossword(crossword);
  const isLoose = hasManyUncrossed(crossword);
  const guessedStyle = crossword.style ? undefined : isLoose ? "british" : "american";
  const content = newContent(puzzle, {
    ...(await listsFor(crossword, puzzle)),
    style: crossword.style ?? guessedStyle,
    guessedStyle,
    enumerations: crossword.enumerations,
    symmetry: Object.keys(SYMMETRIES).find((name) => hasSymmetry(puzzle, name)),
  });
  const saved = JSON.stringify(contentOf({ ...content, layout: new Layout(puzzle) }));
  return { ...content, stored: { id: crossword.id, tag, content: saved } };
}

function hasSymmetry(puzzle, name) {
  const { cells, width, height } = puzzle;
  const matches = (cell, place) => isWhite(cell) === isWhite(cells[twinOf(puzzle, place, name)]);
  return (name !== "diagonal" || width === height) && cells.every(matches);
}

/** The lists that made it, or else those last used, or else any that can spell it. */
async function listsFor(crossword, { cells }) {
  const held = [...cells.filter(isWhite).join("")].filter((each) => /\p{L}/u.test(each));
  const spells = ({ alphabet }) =>
    held.filter((each) => alphabet.includes(each)).length >= LEAST_SHARE_SPELT * held.length;
  const fitting = (await allLists()).filter(
    (list) => list.language === crossword.language && spells(list),
  );
  const named = (names) => names.flatMap((name) => fitting.filter((list) => list.name === name));
  const makers = named(crossword.origin.wordlists?.map(({ name }) => name) ?? []);
  const usual = named(newContent().settings.wordlists);
  const lists = [makers, usual, fitting.slice(0, 1)].find((each) => each.length);
  if (!lists) return { wordlists: [], alphabet: await alphabetOfCrossword(crossword) };
  const [{ language, alphabet }] = lists;
  return { wordlists: lists.map(({ name }) => name), alphabet: { language, letters: alphabet } };
}
