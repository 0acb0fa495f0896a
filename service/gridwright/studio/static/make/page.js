// All puzzles: one of any kind that the service's catalogue has.

import { allLists } from "../lib/api.js";
import { catalogue } from "../lib/catalogue.js";
import { whileBusy } from "../lib/controls.js";
import { fill, h, pageHeader, showPageAgain } from "../lib/dom.js";
import { loadForTab, saveForTab } from "../lib/drafts.js";
import { fieldsFor, form } from "../lib/form.js";
import { jobProgress, resultOf, submitJob } from "../lib/jobs.js";
import { emptyState, errorNotice, isAbort, notice } from "../lib/notices.js";
import { puzzleResult, unplacedNotice } from "../lib/result.js";
import { jobFields } from "../lib/schema.js";
import { firstValues, kindFields, kindRequest } from "./form.js";
import { takeOrder } from "./orders.js";

export async function mount(root, { params, signal }) {
  const { kinds, types } = await catalogue();
  const name = Object.hasOwn(kinds, params.kind) ? params.kind : Object.keys(kinds)[0];
  const [schema, stored] = await Promise.all([jobFields(name), allLists(signal)]);
  const kind = { ...kinds[name], schema };
  const order = takeOrder(name);
  const blank = { values: { ...firstValues(kind), ...order } };
  const work = order ? blank : loadForTab(`make.${name}`, blank);
  const remember = () => saveForTab(`make.${name}`, work);
  const progress = jobProgress(signal);
  const outcome = h("div", { class: "stack" }, emptyState("Your puzzle will appear here"));
  const submit = h("button", { class: "button primary large", type: "submit" }, "Make the puzzle");

  function show({ puzzles: [id], unplaced, warnings = [] }) {
    const isWorksheet = types[kind.makes].name_line && work.hasNameLine;
    const looks = isWorksheet && { names: ["Worksheet", "Key"], sheet: { name_line: true } };
    fill(
      outcome,
      h("h2", { tabindex: -1 }, "Your puzzle is ready"),
      unplacedNotice(unplaced),
      warnings.length > 0 && notice("warning", warnings.join(" ")),
      puzzleResult({ id, type: kind.makes }, { ...looks, signal }),
    );
  }

  async function follow(getJob) {
    try {
      work.job = await getJob();
      remember();
      const { puzzles, unplaced, warnings } = resultOf(
        await progress.follow(work.job, { label: "Making it" }),
      );
      work.result = { puzzles, unplaced, warnings };
      show(work.result);
      outcome.firstChild.focus({ preventScroll: true });
    } catch (error) {
      if (signal.aborted) return;
      if (!isAbort(error))
        fill(outcome, errorNotice(error), unplacedNotice(error.details?.unplaced));
    }
    work.job = undefined;
    remember();
    outcome.firstChild.scrollIntoView({ block: "nearest" });
  }

  function startOver() {
    saveForTab(`make.${name}`, {});
    showPageAgain();
  }

  const make = () =>
    whileBusy(submit, () => follow(() => submitJob(kindRequest(work.values, kind))));
  const lists = stored.map((list) => [list.name, list.name]);
  if (order) work.hasNameLine = true;
  const nameLine = fieldsFor(work, () => (remember(), work.result && show(work.result)));
  const panel = form(
    { class: "card stack", "aria-label": kind.label },
    make,
    kindFields(fieldsFor(work.values, remember), kind, lists),
    types[kind.makes].name_line &&
      nameLine.check("hasNameLine", "Lines for a pupil’s name and the date"),
    submit,
    progress.element,
    h("button", { class: "button quiet small", onclick: startOver }, "Reset the options"),
  );
  const link = ([each, { label }]) =>
    h(
      "a",
      { class: "button", href: `#/make/${each}`, "aria-current": each === name ? "page" : null },
      label,
    );
  root.append(
    pageHeader("All puzzles", "Choose a kind, and make one. It is kept in your library."),
    h(
      "nav",
      { class: "row make-kinds", "aria-label": "Kinds of puzzle" },
      Object.entries(kinds).map(link),
    ),
    h("div", { class: "split" }, panel, outcome),
  );
  if (work.result) show(work.result);
  if (order) make();
  else if (work.job) whileBusy(submit, () => follow(() => work.job));
}
