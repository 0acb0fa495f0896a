// The counts under the grid, and the panel of broken rules, weak words and lengths.

import { BLOCK, nameOf } from "../crossword/layout.js";
import { fill, h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { errorNotice, notice } from "../lib/notices.js";
import { facts } from "../lib/tables.js";
import { problemsOf } from "./advice.js";
import { scoreBadge } from "./word-list.js";

const WEAKEST_SHOWN = 6;
const STYLES = { american: "an American", british: "a British" };

function listedEntries(advice) {
  const slots = advice.survey.answer?.slots.filter((slot) => slot.listed) ?? [];
  return slots.sort((one, other) => one.listed.score - other.listed.score);
}

const mean = (numbers) => (numbers.reduce((sum, each) => sum + each) / numbers.length).toFixed(1);

/** Draws only when one of `inputs()` is another thing, so that a button in it keeps the focus. */
function drawnOnChange(inputs, draw) {
  let before = [];
  return () => {
    const now = inputs();
    if (now.some((input, place) => input !== before[place])) draw();
    before = now;
  };
}

function inputsOf(draft, { check, survey }) {
  return () => [check.answer, check.error, survey.answer, draft.settings];
}

export function counts(draft, advice, showChecks) {
  const element = h("div", { class: "construct-counts" });

  function draw() {
    const report = advice.check.answer;
    const scores = listedEntries(advice).map((slot) => slot.listed.score);
    const { error } = advice.check;
    const problems = problemsOf(draft, advice).length;
    const verdict = h(
      "button",
      { class: ["badge", problems || error ? "warning" : "success"], onclick: showChecks },
      error ? "Not checked" : problems ? plural(problems, "problem") : "Rules met",
    );
    const [{ width, height, cells }, { slots }] = [draft.puzzle, draft.layout];
    const figures = {
      Size: `${width}×${height}`,
      Words: slots.length,
      Blocks: cells.filter((cell) => cell === BLOCK).length,
      "Mean length": slots.length ? mean(slots.map((slot) => slot.cells.length)) : "–",
      "Mean score": scores.length ? mean(scores) : "–",
    };
    fill(element, facts(figures), (report || error) && verdict);
  }
  const inputs = inputsOf(draft, advice);
  return { element, draw: drawnOnChange(() => [...inputs(), draft.layout], draw) };
}

export function checksPanel(draft, advice, goToSlot, goToCell) {
  const element = h("div", { class: "stack construct-checks" });
  const section = (title, items) =>
    items.length > 0 && h("section", {}, h("h3", { class: "eyebrow" }, title), h("ul", {}, items));
  const item = (onclick, ...content) => h("li", {}, h("button", { onclick }, content));
  const slotItem = (slot, ...content) =>
    item(
      () => goToSlot(draft.layout.slotNamed(slot)),
      h("span", {}, `${nameOf(slot)}: ${slot.pattern}`),
      content,
    );

  function lengths({ lengths: counted }) {
    const most = Math.max(...Object.values(counted));
    return Object.entries(counted).map(([length, count]) =>
      h(
        "li",
        { class: "length" },
        h("span", {}, plural(Number(length), "letter")),
        h("i", { style: { "--share": count / most } }),
        count,
      ),
    );
  }

  function draw() {
    const { answer: report, error } = advice.check;
    if (!report) return fill(element, error && errorNotice(error));
    const problems = problemsOf(draft, advice).map(({ message, cells }) =>
      item(() => goToCell(cells.length ? draft.layout.cellAt(cells[0]) : undefined), message),
    );
    const deadEnds = advice.survey.answer?.slots.filter((slot) => !slot.count) ?? [];
    const weakest = listedEntries(advice).slice(0, WEAKEST_SHOWN);
    fill(
      element,
      !problems.length &&
        notice("success", `It meets the rules of ${STYLES[draft.settings.style] ?? "a freeform"} grid.`),
      section("Broken rules", problems),
      section(
        "No word fits",
        deadEnds.map((slot) => slotItem(slot)),
      ),
      section(
        "Weakest words",
        weakest.map((slot) => slotItem(slot, scoreBadge(slot.listed.score))),
      ),
      section("Lengths", lengths(report)),
    );
  }
  return { element, draw: drawnOnChange(inputsOf(draft, advice), draw) };
}
