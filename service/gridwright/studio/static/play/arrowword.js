// Solving an arrowword: a crossword whose blocks show the clues, with an arrow to each answer.

import { h } from "../lib/dom.js";
import { player as crosswordPlayer } from "./crossword.js";

/** By where the clue is from the answer's first cell, and the answer's direction. */
const ARROWS = {
  "left across": "▸",
  "left down": "⤵",
  "right down": "⤵",
  "above down": "▾",
  "above across": "↳",
  "below across": "↱",
};

export async function player(arrowword, signal) {
  const game = await crosswordPlayer(arrowword, signal);
  const cells = game.element.querySelector(".xw-cells").children;
  const cellAt = ([row, col]) => cells[row * arrowword.width + col];
  // A cell's first child is its number and its last its letter, so the rest goes between them.
  const add = (cell, element) => cell.lastChild.before(element);
  const entries = arrowword.entries.toSorted((a, b) => a.row - b.row || a.col - b.col);

  for (const entry of entries) {
    const [row, col] = entry.clue_cell;
    const side =
      row === entry.row ? (col < entry.col ? "left" : "right") : row < entry.row ? "above" : "below";
    const clue = h("p", { class: "aw-clue", lang: arrowword.language }, entry.clue ?? "");
    const sharing = entries.filter(({ clue_cell }) => `${clue_cell}` === `${entry.clue_cell}`);
    const isShared = sharing.length > 1;
    const half = isShared ? ["upper", "lower"][sharing.indexOf(entry)] : "";
    clue.style.setProperty("--size", typeSize(entry.clue ?? "", isShared));
    clue.addEventListener("mousedown", (event) => {
      event.preventDefault();
      event.stopPropagation();
      game.goTo(entry);
    });
    add(cellAt(entry.clue_cell), clue);
    const arrow = ARROWS[`${side} ${entry.direction}`];
    add(cellAt([entry.row, entry.col]), h("i", { class: `aw-arrow ${side} ${half}` }, arrow));
  }
  arrowword.hidden_word?.cells.forEach((position, place) =>
    add(cellAt(position), h("b", { class: "aw-place" }, String(place + 1))),
  );
  game.element.classList.add("play-arrowword");
  return game;
}

/** As a share of the cell's side: small enough for its longest word, and for all of it. */
function typeSize(clue, isShared) {
  const longest = Math.max(...clue.split(/ |(?<=-)/).map(widthInEms));
  const forAll = Math.sqrt((isShared ? 0.6 : 1.2) / (clue.length + 2));
  return Math.min(0.23, forAll, Math.max(0.1, 0.9 / longest));
}

// Measured, since a browser that cannot hyphenate the language would break a word anywhere.
function widthInEms(word) {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  pen.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(word).width / 100;
}
