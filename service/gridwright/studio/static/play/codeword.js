// Solving a codeword: a letter goes into every cell that has the same number.

import { KEEPS_FOCUS, setText } from "../crossword/view.js";
import { h } from "../lib/dom.js";
import { say } from "../lib/phrases.js";
import { player as gridPlayer } from "./crossword.js";
import { Solving } from "./solving.js";

class Decoding extends Solving {
  constructor(crossword) {
    super(crossword);
    this.numbers = crossword.numbers.flat();
    this.layout.numbers = new Map([...this.numbers.entries()].filter(([, number]) => number));
  }

  twinsOf(cell) {
    return [...this.layout.numbers.keys()].filter((n) => this.numbers[n] === this.numbers[cell]);
  }

  write(cell, letter) {
    for (const twin of this.twinsOf(cell)) super.write(twin, letter);
  }

  check(cells) {
    super.check(cells.flatMap((cell) => this.twinsOf(cell)));
    const wrong = cells.filter((cell) => this.wrong.includes(cell));
    return new Set(wrong.map((cell) => this.numbers[cell])).size;
  }

  reveal(cells) {
    super.reveal([...new Set(cells.flatMap((cell) => this.twinsOf(cell)))]);
  }
}

export function player(codeword, signal) {
  const given = codeword.given.map(({ number }) => number);
  const revealed = codeword.numbers.flatMap((numbers, row) =>
    numbers.flatMap((number, col) => (given.includes(number) ? [[row, col]] : [])),
  );
  const crossword = { ...codeword, revealed, word_bank: [] };
  return gridPlayer(crossword, signal, { solving: new Decoding(crossword), prompts: key });
}

/** A box for each number, and the letters as buttons, struck out once they are used. */
function key({ letters }, solving, onChoose, { put }) {
  const { cursor, numbers } = solving;
  const firstCells = [...letters].map((_, index) => numbers.indexOf(index + 1));
  const button = (onclick, ...content) =>
    h("button", { ...KEEPS_FOCUS, tabindex: -1, onclick }, content);
  const goTo = (cell) => onChoose({ direction: cursor.direction, cells: [cell] });
  const boxes = firstCells.map((cell) =>
    button(() => goTo(cell), h("small", {}, numbers[cell]), h("b")),
  );
  const keys = [...letters].map((letter) => button(() => put(letter), letter));
  const uses = (letter) => firstCells.filter((cell) => solving.cells[cell] === letter).length;
  const isTwice = (cell) => solving.cells[cell] && uses(solving.cells[cell]) > 1;

  function draw() {
    firstCells.forEach((cell, index) => {
      setText(boxes[index].lastChild, solving.cells[cell]);
      boxes[index].classList.toggle("current", numbers[cell] === numbers[cursor.cell]);
      boxes[index].classList.toggle("twice", Boolean(isTwice(cell)));
    });
    for (const each of keys) each.classList.toggle("done", uses(each.textContent) > 0);
  }

  const group = (label, content) =>
    h("div", { class: "play-key", role: "group", "aria-label": label }, content);
  const rule = say("Each number stands for a different letter. Every entry is a word.");
  return {
    element: h(
      "div",
      { class: "stack play-prompts" },
      group(say("Letters"), keys),
      group(say("Numbers"), boxes),
      h("p", { class: "hint" }, rule),
    ),
    draw,
    nameOf: () => say("Number {number}", { number: numbers[cursor.cell] }),
    textOf: (slot) =>
      isTwice(cursor.cell)
        ? say("Two numbers have {letter}.", { letter: solving.cells[cursor.cell] })
        : slot.cells.map((cell) => solving.cells[cell] || "_").join(" "),
    classesOf: (cell) => [
      numbers[cell] === numbers[cursor.cell] && "alike",
      solving.given.includes(cell) && "given",
      isTwice(cell) && "twice",
    ],
  };
}
