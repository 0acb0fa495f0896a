// Solving a crossword: its grid, its clues, and check and reveal.

import { alphabetOfCrossword } from "../crossword/alphabets.js";
import { EMPTY, nameOf } from "../crossword/layout.js";
import { lettersFor, rebusFor } from "../crossword/typing.js";
import { KEEPS_FOCUS, askForLetters, gridView, letterKeys, setText } from "../crossword/view.js";
import { confirmAction } from "../lib/dialogs.js";
import { fill, h } from "../lib/dom.js";
import { notice } from "../lib/notices.js";
import { say, sayCounted } from "../lib/phrases.js";
import { clueLists } from "./clue-lists.js";
import { Solving } from "./solving.js";

/** Another type with such a grid brings its own `solving`, and `prompts` in place of the clues. */
export async function player(crossword, signal, variant = {}) {
  const alphabet = await alphabetOfCrossword(crossword);
  const { solving = new Solving(crossword), prompts = clueLists } = variant;
  const takesRebus = prompts === clueLists;
  const { layout, cursor } = solving;
  const cellsAt = (positions = []) => positions.map((position) => layout.cellAt(position));
  const [circles, hidden] = [cellsAt(crossword.circles), cellsAt(crossword.hidden_word?.cells)];
  const shaded = cellsAt(crossword.shaded);
  const isEmpty = (cell) => solving.cells[cell] === EMPTY;

  /** Makes a handler that does something, and then shows it. It may give a remark to show. */
  const doing =
    (action) =>
    (...values) =>
      draw(action(...values));

  function onward(steps) {
    cursor.goToSlot(cursor.neighbour(steps) ?? layout.slots.at(steps > 0 ? 0 : -1), isEmpty);
  }

  const put = doing((letters) => {
    const wasEmpty = isEmpty(cursor.cell);
    solving.write(cursor.cell, letters);
    if (wasEmpty && cursor.cell === cursor.slot?.cells.at(-1) && !solving.isFull) onward(1);
    else cursor.step(1);
    queueMicrotask(view.showCursor);
  });

  async function putSeveral() {
    if (!takesRebus) return;
    const text = await askForLetters(solving.cells[cursor.cell]);
    if (text !== undefined) put(rebusFor(text, alphabet));
    view.focus();
  }

  const view = gridView({
    onKey(event) {
      if (event.ctrlKey || event.metaKey || event.altKey) return false;
      if (event.key === "Enter") onward(event.shiftKey ? -1 : 1);
      else if (event.key === "Delete") solving.write(cursor.cell, EMPTY);
      else if (event.key === "Insert") putSeveral();
      else if (!cursor.handle(event, isEmpty)) return false;
      draw();
      return true;
    },
    onCharacter(character) {
      for (const letter of lettersFor(character, alphabet)) put(letter);
      if (character === " ") draw(cursor.turn());
      else if (character === "+") putSeveral();
    },
    onBackspace: doing(() => {
      if (isEmpty(cursor.cell)) cursor.step(-1);
      solving.write(cursor.cell, EMPTY);
    }),
    onPoint: doing((cell, { extend, hadFocus }) => {
      if (cell === cursor.cell && hadFocus) cursor.turn();
      else if (!extend) cursor.goTo(cell);
    }),
  });

  const scopes = {
    letter: () => [cursor.cell],
    word: () => cursor.slot?.cells ?? [],
    all: () => [...solving.cells.keys()],
  };
  const labels = { letter: say("Letter"), word: say("Word"), all: say("All") };
  const button = (label, action, name) =>
    h("button", { ...KEEPS_FOCUS, "aria-label": name, onclick: action }, label);
  const helps = (verb, action) =>
    h(
      "div",
      { class: "row" },
      h("span", { class: "muted small" }, verb),
      Object.entries(scopes).map(([scope, cells]) =>
        button(labels[scope], () => action(cells(), scope), `${verb} ${labels[scope].toLowerCase()}`),
      ),
    );
  const check = doing((cells) => {
    const count = solving.check(cells);
    if (count) return sayCounted(count, "{count} letter is wrong.", "{count} letters are wrong.");
    return say("No mistakes there.");
  });
  async function reveal(cells, scope) {
    if (
      scope === "all" &&
      !(await confirmAction(
        say("Reveal the whole puzzle?"),
        say("All the answers will be filled in."),
        say("Reveal"),
      ))
    )
      return;
    draw(solving.reveal(cells));
  }
  async function restart() {
    if (await confirmAction(say("Start again?"), say("Your letters will be erased."), say("Erase")))
      draw(solving.restart());
  }

  function choose(slot) {
    draw(cursor.goToSlot(slot, isEmpty));
    view.focus();
    view.showCursor();
  }

  const clues = prompts(crossword, solving, choose, { put, show: draw });
  const currentClue = h("p", { "aria-live": "polite" });
  const verdict = h("div", { class: "slot", role: "status" });
  const hiddenWord = h("p", { class: "play-hidden-word" });

  function draw(remark) {
    solving.save();
    show(remark);
  }

  function show(remark) {
    const looks = (cell) => ({
      classes: [
        solving.wrong.includes(cell) && "wrong",
        solving.revealed.includes(cell) && "suggested",
        hidden.includes(cell) && "marked",
        ...(clues.classesOf?.(cell) ?? []),
      ],
    });
    view.draw({ cursor, cells: solving.cells, circles, shaded, looks });
    clues.draw();
    const { slot } = cursor;
    const clue = slot ? [(clues.nameOf ?? nameOf)(slot), " ", clues.textOf(slot)] : [""];
    if (currentClue.textContent !== clue.join(""))
      fill(currentClue, h("b", {}, clue[0]), clue.slice(1));
    setText(hiddenWord, hidden.map((cell) => solving.cells[cell] || "_").join(" "));
    fill(verdict, verdictOn(solving, remark));
  }

  const extra = (title, content) => h("section", {}, h("h2", { class: "eyebrow" }, title), content);
  const element = h(
    "div",
    { class: "play-crossword" },
    h(
      "div",
      { class: "stack tight" },
      h(
        "div",
        { class: "play-clue" },
        button(
          "‹",
          doing(() => onward(-1)),
          say("Previous clue"),
        ),
        currentClue,
        button(
          "›",
          doing(() => onward(1)),
          say("Next clue"),
        ),
      ),
      view.element,
      h("div", { class: "xw-letters slot" }, letterKeys(alphabet.letters, put)),
    ),
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "play-helps" },
        helps(say("Check"), check),
        helps(say("Reveal"), reveal),
        h(
          "div",
          { class: "row" },
          takesRebus && button(say("Rebus"), putSeveral),
          button(say("Start again"), restart),
        ),
      ),
      verdict,
      crossword.notes && notice("info", crossword.notes),
      hidden.length > 0 && extra(say("Hidden word"), hiddenWord),
      crossword.word_bank.length > 0 &&
        extra(say("Word bank"), h("p", {}, crossword.word_bank.join(", "))),
      clues.element,
    ),
  );
  show();
  solving.follow(show, signal);
  keepAboveKeyboard(element, signal);
  return { element, start: view.focusUnasked, goTo: (entry) => choose(layout.slotNamed(entry)) };
}

// A phone's keyboard may slide the page under the screen's edge, where a sticky clue would hide.
function keepAboveKeyboard(element, signal) {
  const follow = () => element.style.setProperty("--screen-top", `${visualViewport.offsetTop}px`);
  for (const type of ["scroll", "resize"])
    visualViewport.addEventListener(type, follow, { signal });
}

function verdictOn({ isSolved, isFull, isUnfinished, revealed }, remark) {
  const withHelp = sayCounted(
    revealed.length,
    "Solved, with {count} letter revealed.",
    "Solved, with {count} letters revealed.",
  );
  if (isSolved) return notice("success", revealed.length ? withHelp : say("Solved!"));
  if (remark) return notice("info", remark);
  if (isUnfinished)
    return notice("info", say("This puzzle is unfinished: some cells have no answer yet."));
  return isFull && notice("warning", say("The grid is full, but something is not right yet."));
}
