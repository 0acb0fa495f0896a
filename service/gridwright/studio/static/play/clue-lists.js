// A crossword's clues in two lists, which follow the solver's cursor.

import { showsEnumerations } from "../crossword/customs.js";
import { headingFor } from "../crossword/layout.js";
import { scrollWithin } from "../crossword/view.js";
import { h } from "../lib/dom.js";

export function clueLists(crossword, solving, onChoose) {
  const { layout, cursor } = solving;
  const entries = new Map(crossword.entries.map((entry) => [layout.slotNamed(entry), entry]));
  const hasLengths = showsEnumerations(crossword);

  function textOf(slot) {
    const { clue, enumeration = slot.cells.length } = entries.get(slot) ?? {};
    const isEnumerated = !clue || (hasLengths && !clue.endsWith(`(${enumeration})`));
    return [clue, isEnumerated && enumeration && `(${enumeration})`].filter(Boolean).join(" ");
  }

  function labelOf(slot) {
    const nameOf = ({ number, direction }) =>
      direction === slot.direction ? number : `${number}${direction[0]}`;
    return [slot, ...(entries.get(slot)?.continued ?? [])].map(nameOf).join();
  }

  // The grid's own keys reach every clue, so these are no stops for Tab.
  const item = (slot) =>
    h(
      "li",
      {},
      h(
        "button",
        { tabindex: -1, onclick: () => onChoose(slot) },
        h("b", {}, labelOf(slot)),
        h("span", {}, textOf(slot)),
      ),
    );
  const items = new Map(layout.slots.map((slot) => [slot, item(slot)]));
  const column = (direction) =>
    h(
      "section",
      { class: "card" },
      h("h2", {}, headingFor(direction)),
      h(
        "ol",
        { tabindex: 0, "aria-label": headingFor(direction) },
        layout.slots.filter((slot) => slot.direction === direction).map((slot) => items.get(slot)),
      ),
    );

  function draw() {
    for (const [slot, element] of items) {
      element.classList.toggle("current", slot === cursor.slot);
      element.classList.toggle("crossing", slot === cursor.crossing);
      element.classList.toggle(
        "done",
        slot.cells.every((cell) => solving.cells[cell]),
      );
      if (slot === cursor.slot || slot === cursor.crossing)
        scrollWithin(element.parentElement, element);
    }
  }
  return {
    element: h("div", { class: "play-clues" }, column("across"), column("down")),
    draw,
    textOf,
  };
}
