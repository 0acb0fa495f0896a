// New: an empty grid, or a generated pattern.

import { checkbox, field, segmented, select } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { loadDraft, saveDraft } from "../lib/drafts.js";
import { KeptDraft, draftAddress } from "../lib/kept-draft.js";
import { jobFields } from "../lib/schema.js";
import { wordsIn } from "./add-words.js";
import { newContent, titleOf } from "./draft.js";
import { SYMMETRIES, blankPuzzle } from "./edits.js";
import { startDesign } from "./filler.js";

const USUAL_GRID = { width: 15, height: 15, isGenerated: true, keepsFill: false };
const SIDES = { empty: { min: 2, max: 64 }, generated: { min: 4, max: 25 } };

export async function newGrid(draft) {
  const last = loadDraft("new-grid", USUAL_GRID);
  const options = await jobFields("crossword");
  const side = (value) => h("input", { type: "number", required: true, value });
  const [width, height] = [side(last.width), side(last.height)];
  const choice = (name, choices) => {
    const value = draft.settings[name];
    return select(choices, options[name].choices.includes(value) ? { value } : {});
  };
  const style = choice("style", options.style.choices);
  const symmetry = choice(
    "symmetry",
    options.symmetry.choices.map((name) => [name, SYMMETRIES[name]]),
  );
  const wordCount = h("input", { type: "number", min: 1, placeholder: "Any" });
  const theme = h("textarea", { rows: 3, spellcheck: "false" });
  const keepsFill = checkbox("Fill it as well", {
    checked: last.keepsFill,
  });
  const forPatterns = h(
    "div",
    { class: "stack tight" },
    field("Word count", wordCount, "Optional. A 15×15 themeless has 72 or fewer."),
    field("Theme words", theme, "Optional. One to a line; a clue may follow a semicolon."),
    keepsFill,
  );
  let isGenerated;
  function choose(value) {
    isGenerated = value;
    forPatterns.hidden = wordCount.disabled = !value;
    for (const input of [width, height]) Object.assign(input, SIDES[value ? "generated" : "empty"]);
  }
  choose(last.isGenerated);
  const kinds = [
    [true, "Generated pattern"],
    [false, "Empty grid"],
  ];
  const sizes = [field("Width", width), field("Height", height)];

  const kept = await openDialog({
    title: "New grid",
    body: [
      segmented("Start from", kinds, isGenerated, choose),
      h(
        "div",
        { class: "fields construct-pairs" },
        sizes,
        field("Style", style),
        field("Symmetry", symmetry),
      ),
      forPatterns,
    ],
    action: "Create",
    async onSubmit() {
      const size = [width.valueAsNumber, height.valueAsNumber];
      const rules = { style: style.value, symmetry: symmetry.value };
      const fills = keepsFill.firstChild.checked;
      const content = newContent(blankPuzzle(...size), rules);
      if (isGenerated) {
        const fields = { size, theme: wordsIn(theme.value), ...rules };
        if (wordCount.value) fields.word_count = wordCount.valueAsNumber;
        content.pending = await startDesign(content, fields, fills);
      }
      saveDraft("new-grid", { width: size[0], height: size[1], isGenerated, keepsFill: fills });
      const made = new KeptDraft("construct");
      made.save(content, { title: titleOf(content) });
      return made;
    },
  });
  if (kept) location.hash = draftAddress(kept);
}
