// The rows of candidates. They are ranked as verdicts come, but never move under the user's hand.

import { fill, h } from "../lib/dom.js";

export function scoreBadge(score) {
  const tone = score >= 60 ? "success" : score < 40 && "warning";
  return h("span", { class: ["badge", tone], title: "Score" }, score);
}

export function unlistedBadge() {
  return h("span", { class: "badge warning" }, "Not listed");
}

/** `on` has `take`, `takeFill`, `ban` and `leave`, and `point` for a change of the word in view. */
export function wordList(verdicts, banButton, on) {
  const element = h("ul", {
    class: "construct-words",
    "aria-label": "Candidates",
    onkeydown,
    onpointermove: (event) => point({ hovered: answerAt(event) ?? pointed.hovered }),
    onpointerleave: () => point({ hovered: undefined }),
    onfocusin: (event) => point({ focused: answerAt(event), hovered: undefined }),
    onfocusout: ({ relatedTarget }) =>
      element.contains(relatedTarget) || point({ focused: undefined, isBrowsing: undefined }),
  });
  const buttons = () => [...element.querySelectorAll(".word")];
  const order = () => [...element.children].map((item) => item.dataset.answer);
  const answerAt = ({ target }) => target.closest("li")?.dataset.answer;
  let [words, rows, pointed] = [[], new Map(), {}];

  function point(change) {
    const before = JSON.stringify(pointed);
    pointed = { ...pointed, ...change };
    // Not at once: the focus also leaves while the rows are being replaced.
    if (JSON.stringify(pointed) !== before) queueMicrotask(on.point);
  }

  function onkeydown(event) {
    const all = buttons();
    const place = all.indexOf(event.target);
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (steps) point({ isBrowsing: true });
    if (steps) all[Math.min(Math.max(place + steps, 0), all.length - 1)].focus();
    else if (event.key === "Escape") on.leave();
    else if (place < 0) return;
    else if (event.key === "Enter" && event.shiftKey) on.takeFill(answerAt(event));
    else if (["Delete", "Backspace"].includes(event.key)) on.ban(answerAt(event), place);
    else return;
    event.preventDefault();
  }

  function newRow({ answer, score, source }) {
    const attributes = { class: "word", title: `From ${source}`, onclick: () => on.take(answer) };
    const word = h("button", attributes, h("span", {}, answer), scoreBadge(score));
    const verdict = h("span", { class: "verdict" });
    const item = h("li", { "data-answer": answer }, word, verdict, banButton(answer, -1));
    return { item, word, verdict };
  }

  function mark(row, answer) {
    const found = verdicts.words.get(answer);
    if (row.shown === found) return;
    row.shown = found;
    row.item.classList.toggle("dead-end", found?.fills === false);
    row.word.ariaDescription = found ? sentenceOn(found) : null;
    row.verdict.title = found ? sentenceOn(found) : "";
    const attributes = {
      tabindex: -1,
      "aria-label": `Take ${answer} with its fill`,
      onclick: () => on.takeFill(answer),
    };
    const sign = found && (found.fills === false ? "no fill" : "?");
    fill(row.verdict, found?.fills ? h("button", attributes, found.fill_score.toFixed(1)) : sign);
  }

  /** After a ban from the keyboard, the other words stay where they were. */
  function replace(now) {
    const kept = pointed.focused ? order() : [];
    [words, rows] = [now, new Map(now.map((word) => [word.answer, newRow(word)]))];
    const items = [...new Set([...kept, ...rows.keys()])].map((answer) => rows.get(answer)?.item);
    fill(element, items).scrollTop = 0;
    pointed = { isBrowsing: kept.length > 0 && rows.size > 0 };
  }

  function extend(now) {
    for (const word of now.slice(words.length)) {
      rows.set(word.answer, newRow(word));
      element.append(rows.get(word.answer).item);
    }
    words = now;
  }

  function rankBelow(place) {
    const [shown, held] = [order(), new Set(order().slice(0, place + 1))];
    const ranked = verdicts.ranked(words.filter(({ answer }) => !held.has(answer)));
    if (ranked.some(({ answer }, at) => answer !== shown[held.size + at])) {
      element.append(...ranked.map(({ answer }) => rows.get(answer).item));
    }
  }

  function draw(now) {
    if (JSON.stringify(now.slice(0, words.length)) === JSON.stringify(words)) extend(now);
    else replace(now);
    for (const [answer, row] of rows) mark(row, answer);
    if (!pointed.hovered && !pointed.isBrowsing) rankBelow(order().indexOf(pointed.focused));
    buttons().forEach((button, place) => (button.tabIndex = place ? -1 : 0));
  }

  return { element, draw, buttons, inView: () => pointed.hovered ?? pointed.focused };
}

function sentenceOn({ fills, fill_score: score }) {
  if (fills) return `The grid fills, with a mean score of ${score}. Shift+Enter takes that fill.`;
  return fills === false ? "The grid has no fill with it." : "Undecided: no fill was found in time.";
}
