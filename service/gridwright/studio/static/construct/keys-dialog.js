// The table of keys.

import { h } from "../lib/dom.js";
import { inform } from "../lib/information.js";

const KEYS = [
  ["Arrows", "Move. An arrow across the entry turns first."],
  ["Space", "Turn between across and down"],
  ["Tab", "The next entry; with Shift, the one before"],
  ["Backspace", "Erase, going back"],
  [".", "A block, with its twin"],
  ["|", "A bar on the right, with its twin; _ puts one below"],
  [",", "A circle"],
  ["+", "Several letters in the cell; Insert too"],
  ["Shift+Arrows", "Select"],
  ["Enter", "To the candidates: Enter takes one, Delete bans it"],
  ["Shift+Enter", "In the candidates: take one with the fill that it shows"],
  ["Ctrl+Enter", "In the grid: fill it, or the selection"],
  ["Ctrl+Z", "Undo; with Shift, redo"],
  ["Ctrl+S", "Save in the library"],
  ["Esc", "Drop the selection, or leave the grid"],
];

export function showKeys() {
  const rows = KEYS.map(([key, does]) =>
    h("tr", {}, h("th", { scope: "row" }, h("kbd", {}, key)), h("td", {}, does)),
  );
  return inform("Keys", [
    h("table", { class: "table construct-keys" }, h("tbody", {}, rows)),
    h("p", { class: "hint" }, "On a Mac, ⌘ does for Ctrl."),
  ]);
}
