// The grid on screen, for constructing and for solving. An unseen text field lies on the cursor's
// cell: it holds the focus, and brings up a phone's keyboard.

import { field } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h, uniqueId } from "../lib/dom.js";
import { say } from "../lib/phrases.js";
import { BLOCK, OUTSIDE, isWhite, nameOf } from "./layout.js";
import { listenForTyping } from "./typing.js";

const BARS = [
  ["bar-left", "across", -1],
  ["bar-right", "across", 1],
  ["bar-top", "down", -1],
  ["bar-bottom", "down", 1],
];

/**
 * `keys.onKey(event)` says whether it took the key. `onCharacter`, `onBackspace` and
 * `onPoint(cell, {extend})` are called for the rest.
 */
export function gridView(keys) {
  const help = h(
    "span",
    { class: "visually-hidden", id: uniqueId() },
    say("Tab goes from entry to entry. Escape leaves the grid."),
  );
  const input = h("input", {
    "aria-label": say("Grid"),
    "aria-describedby": help.id,
    autocapitalize: "characters",
    autocomplete: "off",
    autocorrect: "off",
    spellcheck: "false",
  });
  const sheet = h("div", { class: "xw-cells", "aria-hidden": true });
  const place = h("span", { class: "visually-hidden", "aria-live": "polite" });
  const exit = h(
    "span",
    { class: "xw-exit", tabindex: -1 },
    say("Tab goes on. Shift+Tab goes back in."),
  );
  const frame = h("div", { class: "xw-frame" }, sheet, input);
  const element = h("div", { class: "xw" }, frame, help, place, exit);
  const focus = () => input.focus({ preventScroll: true });
  const cellOf = ({ target }) => [...sheet.children].indexOf(target.closest(".xw-cell"));

  listenForTyping(input, keys);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (keys.onKey(event)) event.preventDefault();
    else if (event.key === "Escape") exit.focus({ preventScroll: true });
  });
  sheet.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.button !== 0 || cellOf(event) < 0) return;
    keys.onPoint(cellOf(event), { extend: event.shiftKey, hadFocus: input.matches(":focus") });
    focus();
  });
  sheet.addEventListener("mouseover", (event) => {
    const isDragging = event.buttons === 1 && input.matches(":focus") && cellOf(event) >= 0;
    if (isDragging) keys.onPoint(cellOf(event), { extend: true });
  });

  /** `looks(cell)` gives `classes` to add, and a `ghost` letter for an empty cell. */
  function draw({ cursor, cells, circles, shaded = [], added, looks }) {
    const { layout, slot } = cursor;
    if (sheet.children.length !== cells.length) sheet.replaceChildren(...cells.map(newCell));
    const [row, col] = layout.position(cursor.cell);
    const sizes = { cols: layout.width, rows: layout.height, row, col };
    for (const [name, value] of Object.entries(sizes))
      element.style.setProperty(`--${name}`, value);
    const kinds = { entry: slot?.cells, selected: cursor.selection, circled: circles, shaded, added };
    const sets = Object.entries(kinds).map(([name, members]) => [name, new Set(members)]);
    cells.forEach((content, cell) => {
      const { classes = [], ghost = "" } = isWhite(content) ? looks(cell) : {};
      const text = isWhite(content) ? content || ghost : "";
      drawCell(sheet.children[cell], layout.numbers.get(cell), text, [
        { [BLOCK]: "block", [OUTSIDE]: "outside" }[content],
        cell === cursor.cell && "cursor",
        ...sets.map(([name, members]) => members.has(cell) && name),
        ...BARS.map(([name, ...way]) => layout.hasBar(cell, ...way) && name),
        !content && ghost && "ghost",
        ...classes,
      ]);
    });
    const content = isWhite(cells[cursor.cell]) ? cells[cursor.cell] || say("empty") : say("block");
    const where = slot
      ? say("{entry}, cell {place} of {count}", {
          entry: nameOf(slot),
          place: slot.cells.indexOf(cursor.cell) + 1,
          count: slot.cells.length,
        })
      : say("Row {row}, column {column}", { row: row + 1, column: col + 1 });
    setText(place, `${where}: ${content}`);
  }

  // A phone's keyboard should not spring up before the grid is touched.
  const focusUnasked = () => matchMedia("(pointer: fine)").matches && focus();
  const showCursor = () => input.scrollIntoView({ block: "nearest", inline: "nearest" });
  return { element, draw, showCursor, focus, focusUnasked };
}

function newCell() {
  return h("div", {}, h("small"), h("span"));
}

function drawCell(element, number, text, classes) {
  const length = [...text].length;
  const name = ["xw-cell", ...classes, length > 1 && "several"].filter(Boolean).join(" ");
  if (element.className !== name) element.className = name;
  if (length > 1)
    element.style.setProperty("--across", Math.max(2, Math.ceil(length / 2), length % 4));
  setText(element.firstChild, String(number ?? ""));
  setText(element.lastChild, text);
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Buttons for the letters that an English keyboard lacks. They leave the focus in the grid. */
export function letterKeys(letters, onLetter) {
  return [...letters]
    .filter((letter) => letter > "z")
    .map((letter) =>
      h("button", { ...KEEPS_FOCUS, tabindex: -1, onclick: () => onLetter(letter) }, letter),
    );
}

/** Attributes of a button that must not close a phone's keyboard. */
export const KEEPS_FOCUS = {
  class: "button small",
  onmousedown: (event) => event.preventDefault(),
};

/** Resolves to the text for one cell, or to undefined. */
export function askForLetters(value) {
  const input = h("input", { value, maxlength: 20, autocapitalize: "characters" });
  input.onfocus = () => input.select();
  return openDialog({
    title: say("Several letters in one cell"),
    body: field(say("Letters"), input),
    onSubmit: () => input.value,
  });
}

/** Scrolls a list, and never the page, until this item of it shows. */
export function scrollWithin(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
  list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 3;
}
