// Solving a fill-in: type into the grid, or choose a word of the list for the entry at the cursor.

import { headingFor } from "../crossword/layout.js";
import { KEEPS_FOCUS } from "../crossword/view.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/phrases.js";
import { player as gridPlayer } from "./crossword.js";
import { Solving } from "./solving.js";

const lengthOf = (word) => [...word].length;

export function player(fillIn, signal) {
  const revealed = fillIn.entries
    .filter(({ answer }) => fillIn.given.includes(answer))
    .flatMap(({ row, col, direction, answer }) =>
      [...answer].map((_, n) => (direction === "across" ? [row, col + n] : [row + n, col])),
    );
  const crossword = { ...fillIn, revealed, word_bank: [] };
  const solving = new Solving(crossword);
  solving.layout.numbers.clear();
  return gridPlayer(crossword, signal, { solving, prompts: wordLists });
}

function wordLists({ words }, solving, onChoose, { show }) {
  const { layout, cursor } = solving;
  const written = (slot) => slot.cells.map((cell) => solving.cells[cell]).join("");
  const isFixed = (cell) => solving.given.includes(cell) || solving.revealed.includes(cell);

  /** A word that is in the grid already is taken out, but for what finished crossings need. */
  function choose(word) {
    const holder = layout.slots.find((slot) => written(slot) === word);
    if (holder) {
      const finished = layout.slots.filter(
        (slot) => slot !== holder && words.includes(written(slot)),
      );
      const needed = finished.flatMap((slot) => slot.cells);
      for (const cell of holder.cells) if (!needed.includes(cell)) solving.write(cell, "");
      return show(cursor.goToSlot(holder));
    }
    const letters = [...word];
    const slot = [cursor.slot, cursor.crossing].find((s) => s?.cells.length === letters.length);
    const values = { word, count: letters.length };
    if (!slot) return show(say("Choose an entry of {count} letters for {word}.", values));
    if (slot.cells.some((cell, n) => isFixed(cell) && solving.cells[cell] !== letters[n]))
      return show(say("{word} does not agree with the letters that are given there.", values));
    slot.cells.forEach((cell, n) => solving.write(cell, letters[n]));
    cursor.direction = slot.direction;
    show();
  }

  // Typing does all that these do, so they are no stops for Tab.
  const button = (word) =>
    h("button", { ...KEEPS_FOCUS, tabindex: -1, onclick: () => choose(word) }, word);
  const buttons = new Map(words.map((word) => [word, button(word)]));
  const groups = [...new Set(words.map(lengthOf))].map((length) => [
    length,
    h(
      "section",
      {},
      h("h2", { class: "eyebrow" }, say("{count} letters", { count: length })),
      words.filter((word) => lengthOf(word) === length).map((word) => buttons.get(word)),
    ),
  ]);

  function draw() {
    const used = new Set(layout.slots.map(written));
    for (const [word, element] of buttons) element.classList.toggle("done", used.has(word));
    for (const [length, element] of groups)
      element.classList.toggle("current", length === cursor.slot?.cells.length);
  }

  return {
    element: h(
      "div",
      { class: "play-prompts play-lengths" },
      groups.map(([, element]) => element),
    ),
    draw,
    nameOf: (slot) => headingFor(slot.direction),
    textOf: (slot) => say("{count} letters", { count: slot.cells.length }),
    classesOf: (cell) => [solving.given.includes(cell) && "given"],
  };
}
