// A grid's shape. Cells are counted along the rows; each is its letters, EMPTY, BLOCK or OUTSIDE.

import { say } from "../lib/phrases.js";

export const EMPTY = "";
export const BLOCK = "#";
export const OUTSIDE = "~";
/** A white cell that holds the very sign of OUTSIDE. */
export const TILDE = "∼";
/** The side of a cell on which a bar ends a word of this direction. */
export const SIDES = { across: "right", down: "bottom" };

export const isWhite = (cell) => cell !== undefined && cell !== BLOCK && cell !== OUTSIDE;
export const turned = (direction) => (direction === "across" ? "down" : "across");
export const headingFor = (direction) => (direction === "across" ? say("Across") : say("Down"));
export const nameOf = ({ number, direction }) => `${number} ${headingFor(direction)}`;

/** The cells of a stored crossword's `solution`. */
export function cellsOf(solution) {
  const own = (cell) => (cell === "*" ? EMPTY : cell === OUTSIDE ? TILDE : cell);
  return solution.flat().map((cell) => own(cell) ?? OUTSIDE);
}

/** What a cell may hold, as C/T may hold either letter. */
export function readingsOf(cell) {
  const parts = cell.split("/");
  return parts.every(Boolean) ? parts : [cell];
}

export class Layout {
  #through = { across: new Map(), down: new Map() };
  #bars;

  constructor({ width, height, cells, bars = [] }) {
    this.width = width;
    this.height = height;
    this.white = cells.map(isWhite);
    this.#bars = new Set(bars.map(({ row, col, side }) => `${side} ${row * width + col}`));
    this.numbers = new Map();
    const found = { across: [], down: [] };
    cells.forEach((_, start) => {
      for (const direction of ["across", "down"]) {
        const run = this.#runFrom(start, direction);
        if (run.length < 2) continue;
        if (!this.numbers.has(start)) this.numbers.set(start, this.numbers.size + 1);
        const slot = { number: this.numbers.get(start), direction, cells: run };
        found[direction].push(slot);
        for (const cell of run) this.#through[direction].set(cell, slot);
      }
    });
    this.slots = [...found.across, ...found.down];
  }

  position(cell) {
    return [Math.floor(cell / this.width), cell % this.width];
  }

  cellAt([row, col]) {
    const isInside = row >= 0 && row < this.height && col >= 0 && col < this.width;
    return isInside ? row * this.width + col : undefined;
  }

  /** The cell so many steps on, or undefined beyond the edge. */
  beside(cell, direction, steps) {
    const [row, col] = this.position(cell);
    return this.cellAt(direction === "across" ? [row, col + steps] : [row + steps, col]);
  }

  /** The next cell forwards (1) or back (-1), unless a block, a bar or the edge is in the way. */
  next(cell, direction, step) {
    const next = this.beside(cell, direction, step);
    return this.white[next] && !this.hasBar(cell, direction, step) ? next : undefined;
  }

  hasBar(cell, direction, step) {
    const other = this.beside(cell, direction, step);
    const isBarred = this.#bars.has(`${SIDES[direction]} ${Math.min(cell, other)}`);
    return isBarred && this.white[cell] && this.white[other];
  }

  slotThrough(cell, direction) {
    return this.#through[direction].get(cell);
  }

  slotNamed({ number, direction }) {
    return this.slots.find((slot) => slot.number === number && slot.direction === direction);
  }

  /** The cells of the rectangle that has these two corners. */
  between(one, other) {
    const [[row1, col1], [row2, col2]] = [this.position(one), this.position(other)];
    return [...this.white.keys()].filter((cell) => {
      const [row, col] = this.position(cell);
      return (row - row1) * (row - row2) <= 0 && (col - col1) * (col - col2) <= 0;
    });
  }

  #runFrom(start, direction) {
    const run = [];
    if (this.next(start, direction, -1) !== undefined) return run;
    for (let cell = start; this.white[cell]; cell = this.next(cell, direction, 1)) run.push(cell);
    return run;
  }
}
