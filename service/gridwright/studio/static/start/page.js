// Start: one click gives a finished puzzle.

import { catalogue } from "../lib/catalogue.js";
import { LEVELS, MAZE_SHAPES } from "../lib/choices.js";
import { whileBusy } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { loadDraft, saveDraft } from "../lib/drafts.js";
import { fieldGrid, fieldsFor, form, given } from "../lib/form.js";
import { jobProgress, resultOf } from "../lib/jobs.js";
import { errorNotice, isAbort } from "../lib/notices.js";
import { puzzleResult } from "../lib/result.js";
import { jobFields } from "../lib/schema.js";
import { crosswordChoices, crosswordRequest } from "./crossword.js";

const DEFAULTS = { size: 15, style: "", theme: "", tiling: "square", difficulty: 3 };
const FURTHER = [
  ["construct", "Construct", "Design a grid, and fill it by hand, by machine or both."],
  ["words", "From my words", "Paste words and clues, and print a worksheet with its key."],
  ["make", "All puzzles", "Every kind of puzzle that Gridwright makes, and its games."],
  ["lists", "Word lists", "Bring your own words, from a spreadsheet or a text file."],
  ["books", "Books", "Bind puzzles into an interior and a cover, ready for print."],
];

export async function mount(root, { signal }) {
  const draft = loadDraft("start", DEFAULTS);
  const fields = fieldsFor(draft, () => saveDraft("start", draft));
  const [crossword, maze, { languages, types }] = await Promise.all([
    crosswordChoices(fields, draft, signal),
    jobFields("maze"),
    catalogue(),
  ]);
  const progress = jobProgress(signal);
  const outcome = h("section", { class: "stack slot", "aria-label": "Your puzzle" });

  // The history keeps the puzzle, so that it is still here after Back or a reload.
  function show(puzzle) {
    history.replaceState({ puzzle }, "");
    const heading = h("h2", { tabindex: -1 }, `Your ${puzzle.type} is ready`);
    const result = h("div");
    const takesName = types[puzzle.type].name_line;
    function draw() {
      const sheet = takesName && draft.hasNameLine ? { name_line: true } : {};
      fill(result, puzzleResult(puzzle, { sheet, signal }));
    }
    const sheetFields = fieldsFor(draft, () => (saveDraft("start", draft), draw()));
    const nameLine = sheetFields.check("hasNameLine", "Lines for a pupil’s name and the date");
    draw();
    fill(outcome, heading, takesName && nameLine, result);
  }

  async function make(request) {
    progress.cancel();
    try {
      const job = await progress.run(request, { label: `Making your ${request.kind}` });
      show({ id: resultOf(job).puzzles[0], type: request.kind });
      outcome.firstChild.focus({ preventScroll: true });
    } catch (error) {
      if (isAbort(error)) return;
      fill(outcome, errorNotice(error));
    }
    outcome.scrollIntoView({ block: "start" });
  }

  function maker(kind, title, text, options, request) {
    const button = h("button", { class: "button primary large", type: "submit" }, `Make a ${kind}`);
    const art = h("img", { src: `studio/start/${kind}.svg`, alt: "", width: 88, height: 88 });
    return form(
      { class: "card stack start-maker", "aria-label": title },
      () => whileBusy(button, () => make({ kind, ...request() })),
      h("header", {}, art, h("div", {}, h("h2", {}, title), h("p", { class: "muted" }, text))),
      fieldGrid(options),
      button,
    );
  }

  const makers = [
    maker(
      "crossword",
      "Crossword",
      "A fresh grid, filled and clued. A daily has a theme and a title.",
      crossword,
      () => crosswordRequest(draft, languages),
    ),
    maker(
      "maze",
      "Maze",
      "One way through, measured for difficulty, with its solution.",
      [
        fields.choice("difficulty", "Difficulty", LEVELS),
        fields.choice("tiling", "Cells", maze.tiling.choices),
        fields.choice("mask", "Shape", MAZE_SHAPES),
      ],
      () => given({ difficulty: draft.difficulty, tiling: draft.tiling, mask: draft.mask }),
    ),
  ];
  const link = ([page, title, text]) =>
    h("a", { href: `#/${page}` }, h("h2", {}, title), h("p", { class: "muted" }, text));
  root.append(
    h(
      "header",
      { class: "start-hero" },
      h("h1", {}, "Puzzles, ready for print"),
      h(
        "p",
        { class: "lead" },
        "Make a crossword or a maze in one click, or a whole book of them.",
      ),
    ),
    h("div", { class: "start-makers" }, makers),
    progress.element,
    outcome,
    h("nav", { class: "start-further", "aria-label": "More to do" }, FURTHER.map(link)),
  );
  if (history.state?.puzzle) show(history.state.puzzle);
}
