// Composing a book: its labels and look beside its sections.

import { allLists } from "../lib/api.js";
import { languageName } from "../lib/choices.js";
import { whileBusy } from "../lib/controls.js";
import { h, pageHeader } from "../lib/dom.js";
import { draftTools } from "../lib/draft-tools.js";
import { disclosure, fieldGrid, fieldsFor, form, given } from "../lib/form.js";
import { humanise, plural } from "../lib/format.js";
import { submitJob } from "../lib/jobs.js";
import { openDraft } from "../lib/kept-draft.js";
import { jobFields } from "../lib/schema.js";
import { bookMaker } from "./binding.js";
import { PRINTERS } from "./checks.js";
import { newSection, puzzleCount, sectionKinds, sectionRequest, upToDate } from "./kinds.js";
import { sectionEditor } from "./sections.js";

export async function mountComposer(root, draftId, signal) {
  const [book, kinds] = await Promise.all([jobFields("book"), sectionKinds()]);
  const stored = await allLists(signal);
  const lists = stored.sort((a, b) => b.read_only - a.read_only).map(({ name }) => [name, name]);
  const kept = await openDraft("book", draftId, signal);
  const draft = {
    design: { trim: book.trim.default, cover_colour: book.cover_colour.default },
    sections: [newSection(kinds, "crossword"), newSection(kinds, "maze")],
    ...structuredClone(kept.content),
  };
  draft.sections = draft.sections.map(upToDate);
  const total = h("p", { class: "muted" });
  const submit = h("button", { class: "button primary large", type: "submit" }, "Make the book");
  const maker = bookMaker(signal);

  function changed() {
    kept.save(draft, { title: titleOf(draft) });
    total.textContent = extentOf(draft);
  }

  async function make() {
    if (maker.isBusy()) return;
    await maker.start(submitBook(kinds, draft));
  }

  root.append(
    h("a", { class: "back", href: "#/books" }, "All books"),
    pageHeader(
      "New book",
      "Title page, contents, rules and solutions are added for you.",
      draftTools(kept, { describe, titleOf }),
    ),
    form(
      { class: "stack" },
      () => whileBusy(submit, make),
      h(
        "div",
        { class: "split" },
        designFields(fieldsFor(draft.design, changed), book),
        sectionEditor(draft.sections, { kinds, lists }, changed),
      ),
      h(
        "div",
        { class: "card book-bar" },
        maker.element,
        h("div", { class: "row between" }, total, submit),
      ),
    ),
  );
  kept.startFrom(draft);
  changed();
}

function extentOf({ sections }) {
  const puzzles = sections.reduce((sum, section) => sum + puzzleCount(section), 0);
  return `${plural(puzzles, "puzzle")} in ${plural(sections.length, "section")}`;
}

const titleOf = (draft) => draft.design?.title;
const describe = (draft) => ({ text: `${titleOf(draft) || "Untitled"} · ${extentOf(draft)}` });

async function submitBook(kinds, { design, sections }) {
  const empty = sections.findIndex((section) => puzzleCount(section) === 0);
  if (!sections.length) throw new Error("Add a section first.");
  if (empty >= 0) throw new Error(`Section ${empty + 1} is empty. Choose puzzles, or remove it.`);
  const requests = sections.map((section) => sectionRequest(kinds, section));
  const series = design.series?.trim().replace(/\s+/g, "-");
  return submitJob({ kind: "book", ...given({ ...design, series }), sections: requests });
}

function designFields(fields, book) {
  const trims = h(
    "datalist",
    { id: "trims" },
    book.trim.examples.map((value) => h("option", { value })),
  );
  const named = ({ choices }) => choices.map((each) => [each, humanise(each)]);
  const languages = book.language.choices.map((tag) => [tag, languageName(tag)]);
  return h(
    "section",
    { class: "card stack book-design" },
    h("h2", {}, "The book"),
    fieldGrid(
      fields.text("title", "Title", { wide: true }),
      fields.text("subtitle", "Subtitle", { wide: true }),
      fields.text("author", "Author", { wide: true }),
      fields.text("trim", "Trim", { list: "trims", hint: "As 6x9, A4 or 170x240mm." }),
      fields.choice("language", "Language", [["", "Automatic"], ...languages]),
      fields.choice("printer", "Printer", Object.entries(PRINTERS)),
      fields.choice("interior_style", "Pages", named(book.interior_style)),
      fields.choice("cover_style", "Cover", [["", "Automatic"], ...named(book.cover_style)], {
        wide: true,
      }),
      fields.text("series", "Series", { hint: "Later volumes avoid repeating this one." }),
      fields.number("volume", "Volume"),
      fields.check("large_print", "Large print"),
      fields.check("grey_blocks", "Grey blocks, which save ink"),
    ),
    trims,
    disclosure(
      "Cover and imprint",
      fieldGrid(
        fields.text("cover_colour", "Cover colour", { type: "color" }),
        fields.choice("paper_colour", "Paper", book.paper_colour.choices),
        fields.lines("blurb", "Back cover text", { wide: true, rows: 4 }),
        fields.text("level", "Level", { placeholder: "From its puzzles" }),
        fields.text("publisher", "Publisher"),
        fields.number("year", "Year"),
        fields.text("isbn", "ISBN", { wide: true }),
        fields.text("rights", "Rights", { wide: true, placeholder: "All rights reserved" }),
      ),
    ),
    disclosure(
      "Your own pages",
      fields.lines("front_matter", "Before the puzzles", { rows: 5, hint: "# starts a page." }),
      fields.lines("back_matter", "After the solutions", { rows: 5, placeholder: "# Also by" }),
    ),
  );
}
