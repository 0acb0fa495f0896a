// Construct: a grid editor, with the service's checks, candidates and filler beside it.

import { actionButton, segmented } from "../lib/controls.js";
import { fill, h, pageHeader } from "../lib/dom.js";
import { draftStatus, versionsButton } from "../lib/draft-tools.js";
import { toast } from "../lib/notices.js";
import { Advice } from "./advice.js";
import { candidatesPanel } from "./candidates.js";
import { checksPanel, counts } from "./checks.js";
import { cluesPanel } from "./clues.js";
import { editor } from "./editor.js";
import { exportPuzzle } from "./exporting.js";
import { fillPanel } from "./fill-panel.js";
import { Filler } from "./filler.js";
import { showKeys } from "./keys-dialog.js";
import { newGrid } from "./new-dialog.js";
import { openPuzzle } from "./open-dialog.js";
import { draftAt } from "./opening.js";
import { settingsPanel, usableLists } from "./settings.js";
import { save } from "./storing.js";
import { Verdicts } from "./verdicts.js";
import { describeVersion } from "./versions.js";

export async function mount(root, { params, signal }) {
  const { draft, remark } = await draftAt(params, signal);
  const lists = await usableLists(draft, signal);
  const [advice, filler] = [new Advice(draft, signal), new Filler(draft, signal)];
  const verdicts = new Verdicts(draft, advice, signal);

  function goToCell(cell) {
    draft.cursor.goTo(cell);
    draft.changed();
    grid.focus();
  }

  function goToSlot(slot) {
    if (slot) draft.cursor.direction = slot.direction;
    goToCell(slot?.cells[0]);
  }

  const grid = editor(draft, advice, filler, {
    onEnter: () => candidates.enter(),
    preview: () => candidates.preview(),
  });
  const candidates = candidatesPanel(draft, advice, verdicts, {
    focusGrid: grid.focus,
    onPreview: grid.draw,
  });
  const filling = fillPanel(draft, advice, filler, goToSlot);
  const panels = {
    clues: cluesPanel(draft, advice, goToSlot),
    checks: checksPanel(draft, advice, goToSlot, goToCell),
    settings: settingsPanel(draft, lists),
  };
  const side = tabs(panels);
  const facts = counts(draft, advice, () => side.open("checks"));
  const parts = [grid, candidates, filling, facts, ...Object.values(panels)];
  const draw = () => parts.forEach((part) => part.draw());
  for (const source of [draft, advice, filler]) source.addEventListener("change", draw);
  verdicts.addEventListener("change", () => (candidates.draw(), grid.draw()));

  async function saveNow(options) {
    if (await save(draft, { isAsked: true, ...options })) toast("Saved in the library.", "success");
  }

  const copy = actionButton("Save a copy", () => saveNow({ asCopy: true }), {
    class: "button quiet",
  });
  const offerCopy = () => (copy.hidden = !draft.stored);
  draft.addEventListener("change", offerCopy);
  offerCopy();
  listenForShortcuts(draft, { fill: filling.start, save: () => saveNow() }, signal);
  const header = pageHeader(
    "Construct",
    null,
    h("button", { class: "button quiet construct-help", onclick: showKeys }, "Keys"),
    versionsButton(
      draft.kept,
      (content) => describeVersion(content, draft.puzzle),
      (content) => draft.restore(content),
    ),
    copy,
    h("button", { class: "button", onclick: () => newGrid(draft) }, "New"),
    h("button", { class: "button", onclick: () => openPuzzle(draft) }, "Open"),
    actionButton("Save", saveNow),
    actionButton("Export", () => exportPuzzle(draft)),
  );
  header.firstChild.append(draftStatus(draft.kept));
  fill(
    root,
    header,
    remark,
    h(
      "div",
      { class: "construct" },
      h("div", { class: "construct-grid" }, grid.tools, grid.grid, facts.element),
      h("div", { class: "construct-middle" }, filling.element, candidates.element),
      side.element,
    ),
  );
  draw();
  grid.focusUnasked();
  filler.resume();
}

function tabs(panels) {
  const names = Object.keys(panels);
  const show = (shown) => names.forEach((name) => (panels[name].element.hidden = name !== shown));
  const strip = segmented("Panel", names, names[0], show);
  show(names[0]);
  const bodies = names.map((name) => panels[name].element);
  function open(name) {
    const radio = strip.querySelectorAll("input")[names.indexOf(name)];
    radio.click();
    radio.focus();
  }
  return { element: h("section", { class: "card construct-side" }, strip, bodies), open };
}

function listenForShortcuts(draft, { fill, save }, signal) {
  const onKey = (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (!isShortcut || event.target.closest("dialog")) return;
    // On a Cyrillic or Greek keyboard, the key's place tells which shortcut is meant.
    const key = /^[ -~]+$/.test(event.key) ? event.key : event.code.replace("Key", "");
    const action = {
      z: () => (event.shiftKey ? draft.redo() : draft.undo()),
      y: () => draft.redo(),
      s: save,
      enter: fill,
    }[key.toLowerCase()];
    const hasOwnUndo =
      /^[zy]$/i.test(key) &&
      event.target.matches(":is(.construct-settings, .construct-browsing) :read-write");
    const isWriting = event.target.matches(":read-write:not(.xw input)");
    if (!action || hasOwnUndo || (action === fill && isWriting)) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", onKey, { signal });
}
