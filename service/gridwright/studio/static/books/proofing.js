// Correcting or replacing the puzzle on the page in view. Corrections gather until they are bound.

import { api } from "../lib/api.js";
import { field, select } from "../lib/controls.js";
import { fill, h, latestOnly } from "../lib/dom.js";
import { humanise, plural } from "../lib/format.js";
import { errorNotice, isAbort, spinner } from "../lib/notices.js";
import { pickPuzzles } from "../lib/picker.js";
import { loadCorrections, saveCorrections } from "./corrections.js";

export function proofingCard(book, contents, maker, signal) {
  const latest = latestOnly(signal);
  const pending = loadCorrections(book);
  const body = h("div", { class: "stack tight" });
  const count = h("p", { class: "hint", "aria-live": "polite" });
  const bind = h(
    "button",
    { class: "button primary", onclick: () => submit() },
    "Bind the corrections",
  );
  const discard = h("button", { class: "button quiet small", onclick: forget }, "Discard");
  const bar = h("div", { class: "stack tight" }, count, h("div", { class: "row" }, bind, discard));
  let inView = [];
  let chosen, opened;
  const describe = (place) => [place, ...inView].map((each) => each?.number).join(" ");

  function show(pages, current) {
    const on = (page) => contents.filter((each) => [each.page, each.solution_page].includes(page));
    inView = [...new Set(pages.flatMap(on))];
    // Clues can go on for up to three more pages.
    const begun = contents.findLast((each) => each.page < pages[0]);
    const next = contents[begun?.number]?.page ?? contents[0].solution_page - 1;
    if (!inView.length && begun && pages[0] < next && pages[0] - begun.page < 4) inView = [begun];
    const place = inView.includes(chosen) ? chosen : (on(current)[0] ?? inView[0]);
    if (describe(place) !== opened) open(place);
  }

  async function open(place) {
    [chosen, opened] = [place, describe(place)];
    const options = { signal: latest() };
    if (!place)
      return fill(body, h("p", { class: "muted" }, "Turn to a puzzle to correct or replace it."));
    fill(body, spinner());
    try {
      fill(body, editor(place, await api.get(`/puzzles/${place.id}`, options)));
    } catch (error) {
      if (!isAbort(error)) fill(body, errorNotice(error));
    }
  }

  function editor({ number }, puzzle) {
    const edits = () => (pending[number] ??= { clues: {} });
    const input = (tag, was, now, save) => {
      const control = h(tag, { value: now ?? was, rows: 1, required: tag === "textarea" });
      const mark = () => control.classList.toggle("corrected", control.value !== was);
      control.addEventListener("input", () => {
        save(control.value === was ? undefined : control.value);
        mark();
        changed();
      });
      mark();
      return control;
    };
    const clue = (entry) => {
      const name = `${entry.number} ${entry.direction}`;
      const save = (text) => (edits().clues[name] = text);
      const control = input("textarea", entry.clue, pending[number]?.clues[name], save);
      return field(`${entry.number} ${humanise(entry.direction)}: ${entry.answer}`, control);
    };
    const entries = (puzzle.entries ?? [])
      .filter((entry) => entry.clue)
      .sort((a, b) => a.direction.localeCompare(b.direction) || a.number - b.number);
    const choices = inView.map((each) => [each.number, `Puzzle ${each.number}`]);
    const onchange = ({ target }) => open(contents[target.value - 1]);
    const saveTitle = (text) => (edits().title = text);
    return [
      inView.length > 1
        ? select(choices, { value: number, "aria-label": "Puzzle in view", onchange })
        : h("h3", {}, `Puzzle ${number}`),
      field(
        "Puzzle's title",
        input("input", puzzle.title ?? "", pending[number]?.title, saveTitle),
      ),
      entries.length > 0 && h("div", { class: "book-clues" }, entries.map(clue)),
      h("p", { class: "hint" }, `Or replace puzzle ${number}:`),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button small", onclick: () => submit({ number }) }, "With a new one"),
        h("button", { class: "button small", onclick: () => pick(number) }, "From my library"),
      ),
    ];
  }

  function corrections() {
    const listed = Object.entries(pending).map(([number, { title, clues }]) => ({
      number: Number(number),
      title,
      clues: Object.entries(clues)
        .filter(([, clue]) => clue !== undefined)
        .map(([name, clue]) => ({ number: parseInt(name), direction: name.split(" ")[1], clue })),
    }));
    return listed.filter(({ title, clues }) => title !== undefined || clues.length);
  }

  function changed() {
    saveCorrections(book, pending);
    const all = corrections();
    const total = all.reduce(
      (sum, each) => sum + each.clues.length + (each.title !== undefined),
      0,
    );
    count.textContent = `${plural(total, "correction")} in ${plural(all.length, "puzzle")}, not yet bound.`;
    bar.hidden = !total;
    maker.corrections = all;
  }

  function forget() {
    for (const number of Object.keys(pending)) delete pending[number];
    changed();
    open(chosen);
  }

  async function pick(number) {
    const [picked] = (await pickPuzzles({ single: true })) || [];
    if (picked) await submit({ number, puzzle: picked.id });
  }

  function submit(replacement) {
    return maker.rebind({ replace: replacement ? [replacement] : [] });
  }

  changed();
  const element = h("section", { class: "card stack tight" }, h("h2", {}, "Proofing"), body, bar);
  return { element, show, choose: (number) => (chosen = contents[number - 1]) };
}
