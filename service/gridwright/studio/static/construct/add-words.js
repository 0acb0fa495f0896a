// The dialog that adds words to one of the user's lists, when a grid has no fill without them.

import { nameOf } from "../crossword/layout.js";
import { allLists, api } from "../lib/api.js";
import { field, select } from "../lib/controls.js";
import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { findWord } from "../lists/word-dialog.js";

const USUAL_SCORE = 50;

/** Lines of `word` or `word; clue`. */
export function wordsIn(text) {
  return text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const [word, ...rest] = line.split(";");
      return { word: word.trim(), clue: rest.join(";").trim() || undefined };
    });
}

/** Resolves to true if words were added. Their list becomes the draft's first. */
export async function addWords(draft, { helpful_patterns: helpful = [], slots = [] }) {
  const { alphabet, wordlists, minScore, banned } = draft.settings;
  const lists = await allLists();
  const own = lists.filter((list) => !list.read_only && list.alphabet === alphabet.letters);
  const names = own.map((list) => list.name);
  const newName = unusedName(lists);
  const target = select([...names.map((name) => [name, name]), [newName, `${newName} (new)`]]);
  target.value = wordlists.find((name) => names.includes(name)) ?? target.value;
  const text = h("textarea", { rows: 4, required: true, spellcheck: "false", autofocus: true });
  const needs = (helpful.length ? helpful : slots).map((slot) =>
    h("li", {}, `${nameOf(slot)}: `, h("code", {}, slot.pattern)),
  );

  async function onSubmit() {
    const name = target.value;
    if (!names.includes(name)) {
      await api.post("/wordlists", {
        name,
        language: alphabet.language,
        alphabet: alphabet.letters,
      });
      names.push(name);
    }
    const score = Math.max(USUAL_SCORE, minScore);
    const path = `/wordlists/${encodeURIComponent(name)}/words`;
    const words = wordsIn(text.value);
    const put = [];
    for (const { word, clue } of words) {
      // A word that the list has already loses neither its clues nor a better score.
      const known = await findWord(path, word);
      const clues = clue && [clue, ...(known?.clues ?? [])];
      put.push({ word, score: Math.max(score, known?.score ?? 0), clues });
    }
    await api.patch(path, { put });
    const answers = words.map(({ word }) => draft.spell(word));
    const freed = banned.filter((answer) => answers.includes(answer));
    if (freed.length) toast(`No longer banned, since you added it: ${freed.join(", ")}.`);
    draft.configure({
      wordlists: [...new Set([name, ...wordlists])],
      banned: banned.filter((answer) => !freed.includes(answer)),
    });
    return true;
  }

  return openDialog({
    title: "Add words and try again",
    body: [
      needs.length > 0 &&
        h("div", {}, h("p", {}, "A word like one of these would help:"), h("ul", {}, needs)),
      field("Words", text, "One to a line. A clue may follow a semicolon."),
      field("Add to the list", target),
    ],
    action: "Add and fill",
    onSubmit,
  });
}

function unusedName(lists) {
  for (let count = 1; ; count += 1) {
    const name = count === 1 ? "my-words" : `my-words-${count}`;
    if (!lists.some((list) => list.name === name)) return name;
  }
}
