// The draft's files, and its manuscript for a newspaper.

import { EMPTY } from "../crossword/layout.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { loadDraft, saveDraft } from "../lib/drafts.js";
import { download, puzzleDownloads, usualPaper } from "../lib/files.js";
import { fieldGrid, fieldsFor } from "../lib/form.js";
import { plural } from "../lib/format.js";
import { inform } from "../lib/information.js";
import { notice } from "../lib/notices.js";
import { uncluedSlots } from "./clue-store.js";
import { save } from "./storing.js";

const MOST_CONTACT_LINES = 8;

export async function exportPuzzle(draft) {
  const id = await save(draft);
  if (!id) return;
  const { puzzle, layout } = draft;
  const empty = puzzle.cells.filter((cell) => cell === EMPTY).length;
  const unclued = uncluedSlots(puzzle, layout);
  const lacks = [
    empty && plural(empty, "empty cell"),
    unclued.length && `${plural(unclued.length, "word")} without a clue`,
  ].filter(Boolean);
  const manuscript = h("button", { class: "button", onclick: () => askForContact(id, puzzle) });
  manuscript.append("Manuscript for a newspaper");
  inform("Export", [
    h(
      "p",
      {},
      "It is saved in the library. ",
      h("a", { href: `#/play/${id}` }, "Solve it on screen"),
    ),
    lacks.length > 0 && notice("warning", `It still has ${lacks.join(" and ")}.`),
    puzzleDownloads({ id, type: "crossword" }, { extra: ["txt", "json"] }),
    h("div", {}, manuscript),
  ]);
}

function askForContact(id, { author }) {
  const wanted = loadDraft("manuscript", { contact: "", paper: usualPaper() });
  const fields = fieldsFor(wanted, () => saveDraft("manuscript", wanted));
  const hint = author?.trim()
    ? `Printed under “${author}”: your postal and email addresses.`
    : "The puzzle names no author, so begin with your name. Then your postal and email addresses.";
  async function onSubmit() {
    const contact = wanted.contact
      .replaceAll("\t", " ")
      .split("\n")
      .filter((line) => line.trim());
    if (contact.length > MOST_CONTACT_LINES)
      throw new Error(`There is room for ${MOST_CONTACT_LINES} lines.`);
    await download(`/puzzles/${id}/manuscript.pdf`, {}, { contact, paper: wanted.paper });
  }
  return openDialog({
    title: "Manuscript",
    body: [
      h("p", {}, "The filled grid, then the clues double-spaced with their answers on the right."),
      fieldGrid(
        fields.lines("contact", "Contact details", { rows: 4, wide: true, hint }),
        fields.choice("paper", "Paper", [["letter", "US Letter"], "a4"]),
      ),
    ],
    action: "Download",
    onSubmit,
  });
}
