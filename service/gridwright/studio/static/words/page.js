// From my words: pasted or uploaded words become a puzzle and its worksheet.

import { api } from "../lib/api.js";
import { languageChoices } from "../lib/choices.js";
import { whileBusy } from "../lib/controls.js";
import { debounce, fill, h, latestOnly, pageHeader } from "../lib/dom.js";
import { draftTools } from "../lib/draft-tools.js";
import { disclosure, fieldGrid, fieldsFor, form } from "../lib/form.js";
import { plural } from "../lib/format.js";
import { jobProgress, resultOf } from "../lib/jobs.js";
import { openDraft } from "../lib/kept-draft.js";
import { emptyState, errorNotice, isAbort, notice } from "../lib/notices.js";
import { readingFormats, readingNotes, rejections, sampleTable } from "../lib/reading.js";
import { puzzleResult, unplacedNotice } from "../lib/result.js";
import { kindChoice } from "./kinds.js";
import { wordSource } from "./source.js";

const MOST_WORDS = 1000;
const TYPING_PAUSE_MILLISECONDS = 700;
const EXAMPLE = `comet: It has a glowing tail
Milky Way: Our galaxy
orbit: A planet's path
Saturn: The planet with the widest rings
eclipse: When the Moon hides the Sun
crater: A hollow left by an impact
telescope: A stargazer's instrument
astronaut: A traveller in space
gravity: It keeps your feet on the ground
rocket: It blasts off`;

export async function mount(root, { params, signal }) {
  const [languages, formats] = await Promise.all([languageChoices(), readingFormats()]);
  const kept = await openDraft("words", params.draft, signal);
  const blank = { text: "", spelling: { language: "en" }, reading: {}, layout: {} };
  const draft = { ...blank, ...structuredClone(kept.content) };
  const save = () => kept.save(draft, { title: titleOf(draft) });
  const readSoon = debounce(showReading, TYPING_PAUSE_MILLISECONDS, signal);
  const wordsChanged = () => (save(), readSoon());
  const spelling = fieldsFor(draft.spelling, wordsChanged);
  const layout = fieldsFor(draft.layout, save);
  const progress = jobProgress(signal);
  const latest = latestOnly(signal);
  const report = h("div", { class: "stack tight slot" });
  const outcome = h("div", { class: "stack" });
  const submit = h("button", { class: "button primary large", type: "submit" });
  const kind = await kindChoice(draft, layout, submit, save);
  const source = wordSource(draft, formats, wordsChanged);

  function read(signal) {
    const { body, reading } = source.current();
    const query = { ...draft.spelling, ...reading, limit: MOST_WORDS };
    return api.post("/previews/words", undefined, { body, query, signal });
  }

  async function showReading() {
    const signal = latest();
    if (!source.current().body) return fill(report);
    try {
      fill(report, readingReport(await read(signal)));
    } catch (error) {
      if (!isAbort(error)) fill(report, notice("warning", error.message));
    }
  }

  async function make() {
    try {
      const { sample, size } = await read(signal);
      if (size > sample.length)
        throw new Error(
          `A worksheet takes ${plural(MOST_WORDS, "word")} at most. Import so many as a word list, and make one from that.`,
        );
      const usable = sample.filter(({ score }) => score > 0);
      if (!usable.length) throw new Error("There is no word to place. Write one to a line.");
      const own = usable.map(({ display, clues }) => ({ word: display, clue: clues[0] }));
      const request = { ...kind.request(), words: own, ...draft.spelling };
      const { makes: type } = kind.chosen();
      const job = await progress.run(request, { label: "Laying out your words" });
      const result = { ...resultOf(job), type };
      const banned = sample.filter(({ score }) => score === 0);
      result.unplaced.push(
        ...banned.map(({ display }) => ({
          word: display,
          message: "It has a score of 0, which bans it.",
        })),
      );
      draft.result = result;
      save();
      fill(outcome, layoutReport(result, signal));
      outcome.querySelector("h2").focus({ preventScroll: true });
    } catch (error) {
      if (isAbort(error)) return;
      fill(outcome, errorNotice(error), unplacedNotice(error.details?.unplaced));
    }
    outcome.firstChild.scrollIntoView({ block: "center" });
  }

  function useExample() {
    source.append(EXAMPLE);
    submit.focus();
  }

  const options = form(
    { class: "card stack" },
    () => whileBusy(submit, make),
    fieldGrid(layout.text("title", "Title"), spelling.choice("language", "Language", languages)),
    source.fields,
    report,
    source.corrections,
    kind.element,
    disclosure(
      "Layout and helps",
      h(
        "div",
        { class: "stack" },
        kind.fields,
        fieldGrid(
          layout.text("author", "Author", { wide: true }),
          spelling.check("keep_accents", "Keep accents, such as Ä and É, in the grid"),
        ),
      ),
    ),
    submit,
    progress.element,
  );
  const example = h("button", { class: "button", onclick: useExample }, "Try an example");
  const promise = "Your words become a puzzle, with a sheet to hand out and a key for you.";
  fill(outcome, emptyState("Your worksheet will appear here", promise, !draft.text && example));
  if (draft.result) fill(outcome, layoutReport(draft.result, signal));
  kept.startFrom(draft);
  root.append(
    pageHeader(
      "From my words",
      "Bring words, and get a puzzle to hand out. Only a crossword needs clues.",
      draftTools(kept, { describe, titleOf }),
    ),
    h("div", { class: "split" }, options, outcome),
  );
  showReading();
}

const linesOf = ({ text }) => text.split("\n").filter((line) => line.trim());
const titleOf = (draft) => draft.layout.title || linesOf(draft)[0]?.slice(0, 60);
const describe = (draft) => ({
  text: `${titleOf(draft) ?? "Empty"} · ${plural(linesOf(draft).length, "line")}`,
});

function readingReport(reading) {
  const clued = reading.sample.filter(({ clues }) => clues.length).length;
  const count = `Read ${plural(reading.size, "word")}, ${clued} with a clue`;
  return [
    disclosure(h("span", { role: "status" }, count), sampleTable(reading.sample)),
    readingNotes(reading.detected),
    rejections(reading),
  ];
}

function layoutReport(result, signal) {
  const { puzzles, placed, crossings, unplaced, nested = [], missing_clues: unclued } = result;
  const puzzle = { id: puzzles[0], type: result.type ?? "crossword" };
  const summary = `${plural(placed, "word")} placed, with ${plural(crossings, "crossing")}`;
  return [
    h("h2", { tabindex: -1 }, summary),
    unplacedNotice(unplaced),
    nested.map(({ message }) => notice("info", message)),
    unclued > 0 && notice("info", `${plural(unclued, "word has", "words have")} no clue.`),
    puzzleResult(puzzle, { names: ["Worksheet", "Key"], sheet: { name_line: true }, signal }),
  ];
}
