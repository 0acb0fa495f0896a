// The grid with its tools and keys.

import { BLOCK, EMPTY, isWhite } from "../crossword/layout.js";
import { isLetter, rebusFor } from "../crossword/typing.js";
import { KEEPS_FOCUS, askForLetters, gridView, letterKeys } from "../crossword/view.js";
import { select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import * as edits from "./edits.js";
import { shading } from "./shading.js";

/** `onEnter` is called when Enter is pressed in the grid. `preview()` gives letters to show faintly. */
export function editor(draft, advice, filler, { onEnter, preview }) {
  const targets = () =>
    draft.cursor.selection.length ? draft.cursor.selection : [draft.cursor.cell];
  const isEmpty = (cell) => draft.puzzle.cells[cell] === EMPTY;

  function move(how) {
    how(draft.cursor);
    draft.changed();
  }

  function put(letters) {
    draft.edit(
      edits.withLetters(draft.puzzle, draft.cursor.cell, letters, draft.settings.symmetry),
    );
    move((cursor) => cursor.step(1));
  }

  function toggleBlocks() {
    draft.edit(edits.withBlocksToggled(draft.puzzle, targets(), draft.settings.symmetry));
  }

  function erase() {
    const [cell, ...others] = targets();
    if (!others.length && draft.puzzle.cells[cell] === BLOCK) toggleBlocks();
    else draft.edit(edits.emptied(draft.puzzle, targets()));
  }

  async function putSeveral() {
    const present = draft.puzzle.cells[draft.cursor.cell];
    const text = await askForLetters(isWhite(present) ? present : "");
    if (text !== undefined)
      put(rebusFor(text, { ...draft.settings.alphabet, spellings: draft.spellings }));
    view.focus();
  }

  const toggleCircles = () => draft.edit(edits.withCirclesToggled(draft.puzzle, targets()));

  function toggleBar(direction) {
    const { puzzle, cursor, settings } = draft;
    draft.edit(edits.withBarToggled(puzzle, cursor.cell, direction, settings.symmetry));
  }

  const turn = () => move((cursor) => cursor.turn());
  const signs = {
    " ": turn,
    ".": toggleBlocks,
    "#": toggleBlocks,
    ",": toggleCircles,
    "|": () => toggleBar("across"),
    _: () => toggleBar("down"),
    "+": putSeveral,
  };
  const namedKeys = { Delete: erase, Insert: putSeveral, Enter: onEnter };

  function onCharacter(character) {
    const letters = draft.spell(character);
    if (letters) [...letters].forEach(put);
    else if (character in signs) signs[character]();
    else if (isLetter(character)) {
      toast(
        `${character} is not in the alphabet of your word lists, ${draft.settings.alphabet.letters}.`,
        "warning",
      );
    }
  }

  function onBackspace() {
    const { cursor } = draft;
    if (!cursor.selection.length && isEmpty(cursor.cell)) cursor.step(-1);
    erase();
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (event.key in namedKeys) namedKeys[event.key]();
    else if (event.key === "Escape" && draft.cursor.selection.length) draft.cursor.anchor = null;
    else if (!draft.cursor.handle(event, isEmpty)) return false;
    draft.changed();
    return true;
  }

  function onPoint(cell, { extend, hadFocus }) {
    const { cursor } = draft;
    const isExtending = extend || selecting.ariaPressed === "true";
    if (cell === cursor.cell && hadFocus && !isExtending && !cursor.selection.length) cursor.turn();
    selecting.ariaPressed = "false";
    move(() => cursor.goTo(cell, { extend: isExtending }));
  }

  const view = gridView({ onKey, onCharacter, onBackspace, onPoint });
  const tool = (label, title, onclick) => h("button", { ...KEEPS_FOCUS, title, onclick }, label);
  const undo = tool("Undo", "Ctrl+Z", () => draft.undo());
  const redo = tool("Redo", "Ctrl+Y", () => draft.redo());
  const selecting = tool(
    "Select",
    "Then choose the opposite corner. Or drag, or hold Shift.",
    () => {
      selecting.ariaPressed = String(selecting.ariaPressed !== "true");
    },
  );
  selecting.ariaPressed = "false";
  const symmetry = select(Object.entries(edits.SYMMETRIES), {
    onchange: () => draft.configure({ symmetry: symmetry.value }),
  });
  const tools = h(
    "div",
    { class: "construct-tools", role: "group", "aria-label": "Grid tools" },
    tool("Block", "Full stop", toggleBlocks),
    tool("Bar", "Ends the entry after this cell: | or _", () => toggleBar(draft.cursor.direction)),
    tool("Circle", "Comma", toggleCircles),
    tool("Rebus", "Several letters in one cell: Insert, or +", putSeveral),
    selecting,
    undo,
    redo,
    h("label", {}, h("span", { class: "muted small" }, "Symmetry"), symmetry),
  );
  const extraLetters = h("div", { class: "xw-letters slot" });
  let lettersShown;

  function draw() {
    const { puzzle, cursor, settings } = draft;
    const [shaded, shown] = [shading(draft, advice, filler), preview()];
    const cells = puzzle.cells.map((now, at) => (shown[at] && shown[at] !== now ? EMPTY : now));
    const looks = (at) => (shown[at] ? { ...shaded(at), ghost: shown[at] } : shaded(at));
    view.draw({ ...puzzle, cells, cursor, looks, added: filler.added });
    undo.ariaDisabled = String(!draft.past.length);
    redo.ariaDisabled = String(!draft.future.length);
    symmetry.value = settings.symmetry;
    if (lettersShown !== settings.alphabet.letters) {
      lettersShown = settings.alphabet.letters;
      fill(extraLetters, letterKeys(lettersShown, put));
    }
  }

  return {
    tools,
    grid: [view.element, extraLetters],
    draw,
    focus: view.focus,
    focusUnasked: view.focusUnasked,
  };
}
