// Word lists, least score, rules, banned words and the puzzle's further labels.

import { allLists } from "../lib/api.js";
import { checkbox, field, select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { toast } from "../lib/notices.js";
import { labelField, setValue } from "./clues.js";
import { symbolsOf } from "./symbols.js";

const LENGTHS = { null: "As is usual for such a grid", true: "Always", false: "Never" };

/** All word lists. Any that the draft names, and that are gone, are dropped from it. */
export async function usableLists(draft, signal) {
  const lists = await allLists(signal);
  const { wordlists } = draft.settings;
  const gone = wordlists.filter((name) => !lists.some((list) => list.name === name));
  if (gone.length) {
    toast(`There is no longer a word list ${gone.join(", ")}.`, "warning");
    draft.configure({ wordlists: wordlists.filter((name) => !gone.includes(name)) });
  }
  return lists;
}

export function settingsPanel(draft, lists) {
  const choices = h("div");
  const minScore = h("input", {
    type: "number",
    min: 1,
    max: 100,
    required: true,
    oninput: () => minScore.validity.valid && draft.configure({ minScore: minScore.valueAsNumber }),
  });
  const style = select(["american", "british", "indonesian", "turkish", "freeform"], {
    onchange: () => draft.configure({ style: style.value }),
  });
  const lengths = select(Object.entries(LENGTHS), {
    onchange: () => draft.configure({ enumerations: JSON.parse(lengths.value) }),
  });
  const shades = checkbox("Shade tight spots", {
    onchange: ({ target }) => draft.configure({ showsTightSpots: target.checked }),
  });
  const tries = checkbox("Try each candidate in a fill, and rank by that", {
    onchange: ({ target }) => draft.configure({ triesCandidates: target.checked }),
  });
  const banned = h("textarea", {
    rows: 3,
    spellcheck: "false",
    onchange() {
      const words = banned.value.split(/[\n,]/).map((word) => draft.spell(word));
      draft.configure({ banned: [...new Set(words.filter(Boolean))] });
    },
  });
  const labels = [
    labelField(draft, "copyright", "Copyright"),
    labelField(draft, "notes", "Notes for the solver", "textarea"),
  ];
  let [settingsShown, namesShown] = [];

  // Words can cross only in one alphabet, so a list with another replaces the rest.
  function toggle(list, isChosen) {
    const { wordlists, alphabet } = draft.settings;
    const others = wordlists.filter((name) => name !== list.name);
    if (!isChosen) return draft.configure({ wordlists: others });
    if (list.alphabet === alphabet.letters && others.length) {
      return draft.configure({
        wordlists: list.read_only ? [...others, list.name] : [list.name, ...others],
      });
    }
    const own = { language: list.language, letters: list.alphabet };
    draft.configure({ wordlists: [list.name], alphabet: own });
    const foreign = new Set(symbolsOf(draft.puzzle, draft.settings).map(({ text }) => text));
    if (foreign.size)
      toast(`No word of ${list.name} can cross ${[...foreign].join(", ")}.`, "warning");
  }

  async function drawLists() {
    const { wordlists } = draft.settings;
    if (wordlists.some((name) => !lists.some((list) => list.name === name))) {
      lists = await allLists();
    }
    if (namesShown !== lists) {
      namesShown = lists;
      const choice = (list) => {
        const about = h(
          "span",
          { class: "muted small" },
          `${list.language}, ${plural(list.size, "word")}`,
        );
        const onchange = ({ target }) => toggle(list, target.checked);
        return checkbox([list.name, " ", about, h("span", { class: "badge info slot" })], {
          onchange,
        });
      };
      fill(choices, lists.map(choice));
    }
    lists.forEach(({ name }, place) => {
      const { firstChild: box, lastChild: rank } = choices.children[place];
      box.checked = wordlists.includes(name);
      fill(rank, box.checked && wordlists.length > 1 && wordlists.indexOf(name) + 1);
    });
  }

  function draw() {
    const { settings } = draft;
    for (const label of labels) label.draw();
    if (settings === settingsShown) return;
    settingsShown = settings;
    drawLists();
    if (minScore.valueAsNumber !== settings.minScore) minScore.value = settings.minScore;
    style.value = settings.style;
    lengths.value = String(settings.enumerations);
    shades.firstChild.checked = settings.showsTightSpots;
    tries.firstChild.checked = settings.triesCandidates;
    setValue(banned, settings.banned.join("\n"));
  }

  const swatch = (name, meaning) => h("li", {}, h("i", { class: `xw-cell ${name}` }), meaning);
  const element = h(
    "div",
    { class: "stack construct-settings" },
    h(
      "fieldset",
      {},
      h("legend", {}, "Word lists"),
      choices,
      h("p", { class: "hint" }, "The list that you tick last wins on scores and clues."),
    ),
    h(
      "div",
      { class: "fields construct-pairs" },
      field("Least score", minScore),
      field("Rules", style),
    ),
    field("Lengths after the clues, as in (3,4)", lengths),
    field("Banned words", banned, "One to a line. They are never offered or filled in."),
    tries,
    h(
      "div",
      {},
      shades,
      h(
        "ul",
        { class: "construct-legend hint" },
        swatch("tight-1", "Few words fit"),
        swatch("tight-3", "Three at most"),
        swatch("dead", "None"),
        swatch("broken", "A broken rule"),
      ),
    ),
    labels.map((label) => label.element),
  );
  return { element, draw };
}
