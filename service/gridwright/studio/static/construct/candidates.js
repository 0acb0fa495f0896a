// The ranked words for the cursor's slot: take one, with or without its fill, or ban one.

import { EMPTY, nameOf } from "../crossword/layout.js";
import { setText } from "../crossword/view.js";
import { fill, h } from "../lib/dom.js";
import { plural } from "../lib/format.js";
import { COMPILING } from "../lib/jobs.js";
import { announce } from "../lib/notices.js";
import { openedAt } from "./advice.js";
import { answerIn, dottedPattern } from "./clue-store.js";
import { editIfAgreed } from "./consent.js";
import { withFill, withWord, withoutWord } from "./edits.js";
import { cellsOfRows } from "./formats.js";
import { scoreBadge, unlistedBadge, wordList } from "./word-list.js";

// Fewer words than this are taken in at a glance.
const WORTH_SEARCHING = 20;

/** `onPreview` is called when `preview()` may have changed. */
export function candidatesPanel(draft, advice, verdicts, { focusGrid, onPreview }) {
  const heading = h("h2");
  const count = h("span", { class: "muted small" });
  const present = h("div", { class: "construct-present" });
  const note = h("p", { class: "hint slot" });
  const tally = h("p", { class: "hint slot construct-tally" });
  const search = h("input", {
    type: "search",
    placeholder: "Containing…",
    "aria-label": "Candidates containing",
    maxlength: 64,
    spellcheck: "false",
    oninput: () => advice.showContaining(search.value),
    onkeydown: (event) => event.key === "Enter" && (event.preventDefault(), enter()),
  });
  const more = h(
    "button",
    { class: "button small", onclick: () => advice.hasMore && advice.showMore() },
    "More words",
  );
  const browsing = h("div", { class: "construct-browsing", hidden: true }, search, more);
  let [presentShown, wantedPlace] = [];

  async function take(answer) {
    if (advice.words.isWaiting) return;
    await editIfAgreed(draft, withWord(draft.puzzle, draft.layout, draft.cursor.slot, answer));
    focusGrid();
  }

  async function takeFill(answer) {
    const letters = lettersOfFill(answer);
    if (!letters) return announce(`No fill is known for ${answer}.`);
    const { puzzle, layout, cursor } = draft;
    const others = [...letters.keys()].filter((c) => letters[c] && !cursor.slot.cells.includes(c));
    const placed = withWord(puzzle, layout, cursor.slot, answer);
    await editIfAgreed(draft, withFill(placed, { cells: letters }, others));
    focusGrid();
  }

  /** For each cell that was open when the word was tried, the letter of its fill. */
  function lettersOfFill(answer) {
    const rows = verdicts.words.get(answer)?.fill;
    if (!rows) return null;
    const { cells } = openedAt(draft.puzzle, draft.cursor.slot);
    return cellsOfRows(rows).map((letter, cell) => (cells[cell] === EMPTY ? letter : EMPTY));
  }

  function ban(answer) {
    const { puzzle, layout, settings } = draft;
    draft.edit(withoutWord(puzzle, layout, answer));
    draft.configure({ banned: [...new Set([...settings.banned, answer])] });
    announce(`${answer} is banned.`);
  }

  const banButton = (answer, tabindex) =>
    h(
      "button",
      {
        class: "ban",
        tabindex,
        "aria-label": `Ban ${answer}`,
        onclick: () => (ban(answer), focusGrid()),
      },
      "Ban",
    );

  const list = wordList(verdicts, banButton, {
    take,
    takeFill,
    ban: (answer, place) => (ban(answer), enter(place)),
    leave: focusGrid,
    point: () => (draw(), onPreview()),
  });

  function drawPresent(slot, answer) {
    const pattern = slot ? dottedPattern(draft.puzzle, slot) : "";
    const listed = answer && advice.on(slot)?.listed;
    const shown = JSON.stringify([pattern, listed]);
    if (shown === presentShown) return;
    presentShown = shown;
    fill(
      present,
      h("strong", {}, pattern),
      listed && [scoreBadge(listed.score), banButton(answer)],
      answer && listed === null && unlistedBadge(),
    );
  }

  function noteOn(slot, answer, others) {
    const { error, isWaiting, isSlow } = advice.words;
    if (!draft.settings.wordlists.length) return "Choose a word list under Settings to see words.";
    if (!slot) return "Move to an entry to see the words that fit it.";
    if (error) return error.message;
    if (isWaiting) return isSlow ? COMPILING : note.textContent;
    if (advice.containing && !others) return "No word that fits has those letters.";
    if (answer) return others ? "Other words that your own letters allow:" : "No other word fits.";
    if (!others) return "No word fits. Change a letter or a block.";
    return advice.matches.answer ? "These match, but leave no word for some other entry:" : "";
  }

  function tallyOf(words) {
    const { fills, isWaiting, error } = verdicts;
    const found = words.map(({ answer }) => verdicts.words.get(answer)).filter(Boolean);
    const having = (verdict) => found.filter((word) => word.fills === verdict).length;
    if (error) return error.message;
    if (fills === false) return "No word here fills the grid. Fill says why.";
    if (!found.length) return isWaiting && words.length ? "Trying each in a fill…" : "";
    if (having(null) === found.length && !isWaiting) return "The grid is too open to try them.";
    const parts = [
      plural(having(true), "fills", "fill"),
      having(false) && plural(having(false), "dead end"),
      having(null) && `${having(null)} undecided`,
    ];
    const counts = parts.filter(Boolean).join(", ");
    if (isWaiting) return `${counts}…`;
    const isCut = advice.words.answer.words.length < advice.total;
    const isBeyond = isCut && !having(true);
    return isBeyond ? `${counts}. A word that is not shown may fill.` : counts;
  }

  function draw() {
    const { slot } = draft.cursor;
    const answer = slot ? answerIn(draft.puzzle, slot) : null;
    const { answer: report, isWaiting } = advice.words;
    setText(heading, slot ? nameOf(slot) : "Candidates");
    drawPresent(slot, answer);
    list.element.ariaBusy = String(isWaiting);
    const words =
      (advice.matches.answer ?? report)?.words.filter((word) => word.answer !== answer) ?? [];
    setText(note, noteOn(slot, answer, words.length));
    tally.ariaBusy = String(isWaiting || verdicts.isWaiting);
    if (search.value !== advice.containing) search.value = advice.containing;
    if (isWaiting) return;
    setText(count, report ? plural(advice.total, "word fits", "words fit") : "");
    browsing.hidden = advice.total < WORTH_SEARCHING && !advice.containing;
    more.ariaDisabled = String(!advice.hasMore);
    setText(tally, tallyOf(words));
    list.draw(words);
    if (wantedPlace !== undefined) enter(wantedPlace);
  }

  /** Puts the focus on a word, as soon as the words have come. */
  function enter(place = 0) {
    wantedPlace = advice.words.isWaiting ? place : undefined;
    if (advice.words.isWaiting) return;
    const buttons = list.buttons();
    if (buttons.length) (buttons[place] ?? buttons.at(-1)).focus();
    else focusGrid();
  }

  const element = h(
    "section",
    { class: "card construct-candidates" },
    h("div", { class: "row between" }, heading, count),
    present,
    note,
    tally,
    list.element,
    browsing,
  );
  return { element, draw, enter, preview: () => lettersOfFill(list.inView()) ?? [] };
}
