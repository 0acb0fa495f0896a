// How the service read a file of words, and the fields that correct its guesses.

import { fill, h } from "./dom.js";
import { disclosure, fieldGrid, fieldsFor, given } from "./form.js";
import { plural } from "./format.js";
import { notice, sentence } from "./notices.js";
import { parametersOf } from "./schema.js";
import { table } from "./tables.js";
import { plainText } from "./wording.js";

const GUESS = ["", "Guess"];
const SEPARATORS = ["comma", "semicolon", "tab", "colon", "dash", "pipe", "space"];

export async function readingFormats() {
  return (await parametersOf("/v1/previews/words", "post")).format.choices;
}

/** Fields for the members of `overrides`. Pasted text has no encoding and no sheets. */
export function corrections(overrides, onChange, formats, { isFile }) {
  const count = h("span", { class: "badge warning slot" });
  const changed = (name) => (showCount(), onChange(name));
  const fields = fieldsFor(overrides, changed);

  function showCount() {
    const { length } = Object.keys(given(overrides));
    fill(count, length > 0 && `${length} in use`);
    undo.hidden = !length;
  }

  /** Back to guessing everything. */
  function reset() {
    if (!Object.keys(given(overrides)).length) return false;
    for (const control of element.querySelectorAll("[name]"))
      control.value = overrides[control.name] = "";
    changed();
    return true;
  }

  const undo = h("button", { class: "button small", onclick: reset }, "Guess everything again");
  const yesOrNo = [GUESS, [true, "Yes"], [false, "No"]];
  const columns = "From the left: word, display, score, clue, tags, or - to ignore one.";
  const element = disclosure(
    ["Correct how it is read ", count],
    fieldGrid(
      fields.choice("format", "Format", [GUESS, ...formats.map((name) => [name, name])]),
      fields.choice("separator", "Separator", [GUESS, ...SEPARATORS]),
      fields.choice("header", "Header row", yesOrNo),
      fields.number("skip", "Lines to skip", { min: 0, placeholder: "Guess" }),
      isFile && [
        fields.text("encoding", "Encoding", { placeholder: "Guess" }),
        fields.text("sheet", "Sheet", { placeholder: "Guess" }),
        fields.choice("quotes", "Quotes enclose cells", yesOrNo),
        fields.choice("comments", "Skip # comments", yesOrNo),
      ],
      fields.text("columns", "Columns", { placeholder: "word,clue", hint: columns, wide: true }),
      h("div", { class: "wide" }, undo),
    ),
  );
  showCount();
  element.open = !undo.hidden;
  return { element, reset };
}

export function readingNotes({ notes = [] } = {}) {
  return notes.length > 0 && notice("info", notes.map(sentence));
}

export function sampleTable(words) {
  const row = ({ answer, score, clues }) => [h("b", {}, answer), score, clues.join(" · ")];
  return table("Words as read", ["Answer", "Score", "Clues"], words.map(row));
}

export function rejections({ rejected, problems = [] }) {
  if (!problems.length) return null;
  const shown = rejected > problems.length ? ` The first ${plural(problems.length, "line")}:` : "";
  const item = ({ line, text, reason }) => {
    const isQuoted = [`'${text.trim()}'`, `"${text.trim()}"`].some((form) => reason.includes(form));
    return h("li", {}, `Line ${line}: `, !isQuoted && [h("code", {}, text), " "], plainText(reason));
  };
  return notice(
    "warning",
    h("p", {}, h("b", {}, `${plural(rejected, "line")} cannot be used.`), shown),
    h(
      "ul",
      { class: "rejections", tabindex: 0, "aria-label": "Rejected lines" },
      problems.map(item),
    ),
  );
}
