// Every entry with its score and a field for its clue, under the puzzle's title and author.

import { nameOf } from "../crossword/layout.js";
import { scrollWithin, setText } from "../crossword/view.js";
import { field } from "../lib/controls.js";
import { fill, h, uniqueId } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { scoreBadge, unlistedBadge } from "./word-list.js";
import { answerIn, cluesOf, dottedPattern, keyOf, uncluedSlots, withClues } from "./clue-store.js";

/** A field for the title or another of the puzzle's labels, and a function that updates it. */
export function labelField(draft, name, label, tag = "input") {
  const oninput = () => draft.edit({ ...draft.puzzle, [name]: input.value }, name);
  const input = h(tag, { oninput, maxlength: tag === "input" ? 300 : 20000 });
  return { element: field(label, input), draw: () => setValue(input, draft.puzzle[name] ?? "") };
}

export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

export function cluesPanel(draft, advice, goToSlot) {
  const labels = [labelField(draft, "title", "Title"), labelField(draft, "author", "Author")];
  const list = h("div", { class: "construct-entries" });
  const missing = h("span", { class: "muted small" });
  const takeAll = h(
    "button",
    { class: "button small quiet", onclick: takeListed },
    "Use the lists’ clues",
  );
  let [rows, clues, shapeShown, slotShown] = [[], new Map()];

  const unclued = () => uncluedSlots(draft.puzzle, draft.layout);

  function listedClues() {
    const offers = unclued().map((slot) => [slot, advice.on(slot)?.listed?.clues[0]]);
    return offers.filter(([, clue]) => clue);
  }

  function takeListed() {
    draft.edit(withClues(draft.puzzle, draft.layout, listedClues(), { isFillers: true }));
  }

  function newRow(named, place) {
    const slot = () => draft.layout.slots[place];
    const answer = h("button", { class: "answer", tabindex: -1, onclick: () => goToSlot(slot()) });
    const [score, offers] = [h("span"), h("datalist", { id: uniqueId() })];
    const input = h("input", {
      "aria-label": `Clue for ${nameOf(named)}`,
      list: offers.id,
      placeholder: "Clue",
      autocomplete: "off",
      maxlength: 1000,
      onfocus() {
        draft.cursor.goToSlot(slot());
        draft.changed();
      },
      oninput() {
        draft.edit(withClues(draft.puzzle, draft.layout, [[slot(), input.value]]), keyOf(slot()));
      },
      onkeydown({ key, isComposing }) {
        if (key === "Escape") goToSlot(slot());
        const next = rows.slice(place + 1).find((row) => !row.input.hidden);
        if (key === "Enter" && !isComposing) next?.input.focus();
      },
    });
    const element = h(
      "div",
      { class: "entry" },
      h("b", {}, named.number),
      answer,
      score,
      input,
      offers,
    );
    let listedShown;

    function draw() {
      const { puzzle, cursor } = draft;
      const isWhole = answerIn(puzzle, slot()) !== null;
      setText(answer, dottedPattern(puzzle, slot()));
      element.classList.toggle("current", slot() === cursor.slot);
      setValue(input, clues.get(slot())?.text ?? "");
      input.hidden = !isWhole && !input.value && slot() !== cursor.slot;
      const listed = isWhole ? advice.on(slot())?.listed : undefined;
      if (listed === listedShown) return;
      listedShown = listed;
      const unlisted = listed === null && unlistedBadge();
      fill(score, listed ? scoreBadge(listed.score) : unlisted);
      fill(
        offers,
        listed?.clues.map((value) => h("option", { value })),
      );
    }
    return { element, input, draw, direction: named.direction };
  }

  function draw() {
    const { puzzle, layout, cursor } = draft;
    clues = cluesOf(puzzle, layout);
    const shape = layout.slots.map(nameOf).join();
    if (shape !== shapeShown) {
      shapeShown = shape;
      rows = layout.slots.map(newRow);
      const group = (direction) => [
        h("h3", { class: "eyebrow" }, direction),
        rows.filter((row) => row.direction === direction).map((row) => row.element),
      ];
      fill(list, group("across"), group("down"));
    }
    for (const part of [...labels, ...rows]) part.draw();
    const lacking = unclued().length;
    setText(missing, lacking ? `${plural(lacking, "word")} without a clue` : "");
    takeAll.hidden = !listedClues().length;
    missing.parentElement.hidden = !lacking;
    const current = rows[layout.slots.indexOf(cursor.slot)];
    if (current && current !== slotShown) scrollWithin(list, current.element);
    slotShown = current;
  }

  const element = h(
    "div",
    { class: "construct-clues" },
    h(
      "div",
      { class: "fields" },
      labels.map((label) => label.element),
    ),
    list,
    h("div", { class: "row between" }, missing, takeAll),
  );
  return { element, draw };
}
