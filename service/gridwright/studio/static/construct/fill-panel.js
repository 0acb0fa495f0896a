// The Fill button and its companions, and what is said when there is no fill.

import { EMPTY, nameOf } from "../crossword/layout.js";
import { KEEPS_FOCUS, setText } from "../crossword/view.js";
import { select } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { notice } from "../lib/notices.js";
import { addWords } from "./add-words.js";
import { answerIn } from "./clue-store.js";
import { withSuggestionsKept, withoutSuggestions } from "./edits.js";
import { withBlocks } from "./fill-plan.js";

const EFFORTS = [
  ["first", "Quickest"],
  ["good", "Good"],
  ["best", "Best"],
];

export function fillPanel(draft, advice, filler, goToSlot) {
  const scope = () => (draft.cursor.selection.length ? draft.cursor.selection : undefined);
  const inScope = () => scope() ?? [...draft.puzzle.cells.keys()];
  const hasEmpty = () => inScope().some((cell) => draft.puzzle.cells[cell] === EMPTY);
  const hasSuggested = () => inScope().some((cell) => draft.puzzle.suggested.includes(cell));
  const hasWork = () => Boolean(scope()) || hasEmpty() || hasSuggested();
  const canStart = () => !filler.isBusy && draft.settings.wordlists.length > 0 && hasWork();
  // A word of the filler's that has since been banned, or spoilt by a typed letter.
  const isJunk = (slot) => {
    const { puzzle, settings } = draft;
    const answer = answerIn(puzzle, slot);
    const isWanting = settings.banned.includes(answer) || advice.on(slot)?.listed === null;
    const isOwn = puzzle.allowed?.includes(answer) && !settings.banned.includes(answer);
    return (
      answer && isWanting && !isOwn && slot.cells.some((cell) => puzzle.suggested.includes(cell))
    );
  };
  const hasJunk = () => draft.layout.slots.some(isJunk);
  const start = () => canStart() && filler.fill({ region: scope() ?? [], mends: hasJunk() });

  const button = h("button", {
    ...KEEPS_FOCUS,
    class: "button primary",
    title: "Ctrl+Enter",
    onclick: start,
  });
  const effort = select(EFFORTS, {
    "aria-label": "Effort",
    title: "How long the filler goes on looking for better words",
    onchange: () => draft.configure({ effort: effort.value }),
  });
  const change = (label, how) =>
    h("button", { ...KEEPS_FOCUS, onclick: () => draft.edit(how(draft.puzzle, scope())) }, label);
  const suggestions = h(
    "div",
    { class: "row construct-suggestions", role: "group", "aria-label": "The filler’s letters" },
    h("span", { class: "small" }, "The filler’s letters"),
    change("Keep", withSuggestionsKept),
    change("Clear", withoutSuggestions),
  );
  const outcome = h("div", { class: "slot construct-outcome" });
  let outcomeShown;

  function explain({ code, message, details = {}, isOfFill, wish }) {
    const slotButton = (name) => {
      const onclick = () => goToSlot(draft.layout.slotNamed(name));
      return h("button", { class: "button small", onclick }, nameOf(name));
    };
    const retry = (label, mend) =>
      h(
        "button",
        { class: "button small", onclick: async () => (await mend()) && filler.fill(wish) },
        label,
      );
    const { slots = [], suggested_min_score: minScore } = details;
    const lowerScore = () => (draft.configure({ minScore }), true);
    const moreWords = async () => (await addWords(draft, details)) && (advice.askAgain(), true);
    const addBlocks = () => filler.fill(withBlocks(wish, draft, advice.check.answer?.symmetry));
    const mayAddBlocks = !wish.blocks && !draft.puzzle.bars?.length;
    const isOfWords = isOfFill && ["unfillable", "timeout"].includes(code);
    return notice(
      "error",
      h("p", {}, message),
      slots.length > 0 && h("div", { class: "row" }, slots.slice(0, 6).map(slotButton)),
      isOfWords &&
        h(
          "div",
          { class: "stack tight" },
          retry("Add words and try again", moreWords),
          mayAddBlocks &&
            h("button", { class: "button small", onclick: addBlocks }, "Add blocks and try again"),
          minScore && retry(`Try again from a score of ${minScore}`, lowerScore),
        ),
    );
  }

  function hint() {
    if (filler.isBusy) return "";
    if (draft.puzzle.cells.every((cell) => cell === EMPTY)) {
      return "Place blocks with the full stop, or choose New for a generated pattern.";
    }
    return hasWork() ? "" : "Select part of the grid to fill it anew.";
  }

  function draw() {
    const names = hasEmpty()
      ? ["Fill selection", "Fill grid"]
      : ["Refill selection", hasJunk() ? "Mend grid" : "Fill again"];
    setText(button, names[scope() ? 0 : 1]);
    button.ariaDisabled = String(!canStart());
    effort.value = draft.settings.effort;
    for (const each of suggestions.querySelectorAll("button")) {
      each.ariaDisabled = String(!hasSuggested());
    }
    const [failure, remark] = [filler.failure, filler.remark || hint()];
    if (outcomeShown === (failure ?? remark)) return;
    outcomeShown = failure ?? remark;
    fill(outcome, failure ? explain(failure) : remark ? h("p", { class: "hint" }, remark) : null);
  }

  const element = h(
    "section",
    { class: "card stack tight construct-fill", "aria-label": "Fill" },
    h("div", { class: "row" }, button, effort),
    filler.progress.element,
    suggestions,
    outcome,
  );
  return { element, draw, start };
}
