// Open: a draft, a puzzle of the library, or a file.

import { notesOf, send } from "../lib/api.js";
import { field } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h, showPageAgain } from "../lib/dom.js";
import { draftList } from "../lib/draft-tools.js";
import { toast } from "../lib/notices.js";
import { pickPuzzles } from "../lib/picker.js";

export async function openPuzzle(draft) {
  const file = h("input", {
    type: "file",
    required: true,
    accept: ".puz,.ipuz,.jpz,.xd,.xml,.txt",
  });

  function show({ id }) {
    const address = `#/construct/${id}`;
    if (location.hash === address) showPageAgain();
    else location.hash = address;
  }

  async function fromLibrary() {
    const [picked] = (await pickPuzzles({ single: true, type: "crossword" })) ?? [];
    if (picked) show(picked);
  }

  async function onSubmit() {
    const response = await send("POST", "/puzzles", { body: file.files[0] });
    for (const note of notesOf(response)) toast(note, "warning");
    return response.json();
  }

  const imported = await openDialog({
    title: "Open a crossword",
    body: [
      h(
        "div",
        {},
        h("h3", { class: "eyebrow" }, "Your drafts"),
        draftList({ kind: "construct", current: draft.kept.id }),
      ),
      h("div", {}, h("button", { class: "button", onclick: fromLibrary }, "From the library")),
      field(
        "From a file",
        file,
        "A .puz, .ipuz, .jpz or .xd file. It is added to the library too.",
      ),
    ],
    action: "Open",
    onSubmit,
  });
  if (imported) show(imported);
}
