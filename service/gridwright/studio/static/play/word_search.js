// Finding words: drag along one, tap its two ends, or mark them with the keys.

import { confirmAction } from "../lib/dialogs.js";
import { fill, h, svg } from "../lib/dom.js";
import { loadDraft, saveDraft, whenSavedElsewhere } from "../lib/drafts.js";
import { notice } from "../lib/notices.js";
import { say, sayCounted } from "../lib/phrases.js";

const STEPS = { N: [-1, 0], NE: [-1, 1], E: [0, 1], SE: [1, 1] };
Object.assign(STEPS, { S: [1, 0], SW: [1, -1], W: [0, -1], NW: [-1, -1] });
const ARROWS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };
const GOLDEN_ANGLE = 137.5;

const along = ([row, col], [down, right], steps) => [row + steps * down, col + steps * right];
const same = (one, other) => String(one) === String(other);
const endsOf = ({ row, col, direction, answer }) => [
  [row, col],
  along([row, col], STEPS[direction], [...answer].length - 1),
];

/** The cells from one to the other, or none if they are not in a line. */
function between(first, last) {
  const offset = [last[0] - first[0], last[1] - first[1]];
  const steps = Math.max(...offset.map(Math.abs));
  if (offset.some((part) => part && Math.abs(part) !== steps)) return [];
  return Array.from({ length: steps + 1 }, (_, n) => along(first, offset.map(Math.sign), n));
}

function stroke([[row1, col1], [row2, col2]], name, number = 0) {
  const ends = { x1: col1 + 0.5, y1: row1 + 0.5, x2: col2 + 0.5, y2: row2 + 0.5 };
  return svg("line", { ...ends, class: name, style: { "--hue": 50 + number * GOLDEN_ANGLE } });
}

export function player(search, signal) {
  const { width, height, letters, entries, hidden_message: message } = search;
  const letterAt = ([row, col]) => letters[row]?.[col];
  const cells = letters.flatMap((line, row) => line.map((_, col) => [row, col])).filter(letterAt);
  const name = `play.${search.id}`;
  const load = () => loadDraft(name, { found: [], shown: [] });
  let progress = load();
  const isFound = ({ answer }) => progress.found.includes(answer);
  // `anchor` is the end that has been marked, and `hinted` the word whose start is shown.
  let [cursor, anchor, hinted, isDragging] = [cells[0]];

  function keep(change, remark) {
    progress = { ...progress, ...change };
    saveDraft(name, progress);
    draw(remark);
  }

  function mark(cell) {
    const first = anchor;
    [cursor, anchor] = [cell, first ? undefined : cell];
    if (!first || same(first, cell)) return draw();
    const isIt = (each) => [0, 1].some((n) => same(endsOf(each), n ? [first, cell] : [cell, first]));
    const entry = entries.find(isIt);
    if (entry) return keep({ found: [...new Set([...progress.found, entry.answer])] });
    const read = between(first, cell).map(letterAt);
    const inner = entries.find(({ answer }) => answer === read.join(""));
    if (!read.length) anchor = cell;
    draw(inner && say("That is part of another word. {answer} also has a place of its own.", inner));
  }

  const marks = svg("g");
  const canvas = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    svg("path", { d: cells.map(([row, col]) => `M${col},${row}h1v1h-1z`).join("") }),
    marks,
    // Browsers round a font's metrics to whole pixels, so type under a pixel high lands a row off.
    svg(
      "g",
      { transform: "scale(0.01)" },
      cells.map((at) => svg("text", { x: 100 * at[1] + 50, y: 100 * at[0] + 50 }, letterAt(at))),
    ),
  );
  const board = h(
    "div",
    {
      class: "search-board",
      style: { "--cols": width, "--rows": height },
      tabindex: 0,
      role: "application",
      "aria-label": say("Word search"),
    },
    canvas,
  );

  function pointAt({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return [((clientY - box.y) / box.height) * height, ((clientX - box.x) / box.width) * width];
  }

  /** A finger wanders, so a drag keeps to the nearest of the eight lines. */
  function draggedTo(event) {
    const [down, right] = pointAt(event).map((part, n) => part - 0.5 - anchor[n]);
    const reach = ([y, x]) => (y * down + x * right) / Math.hypot(y, x);
    const step = Object.values(STEPS).reduce((a, b) => (reach(b) > reach(a) ? b : a));
    let steps = Math.round(reach(step) / Math.hypot(...step));
    while (!letterAt(along(anchor, step, steps))) steps -= 1;
    return along(anchor, step, steps);
  }

  let pressed;
  canvas.onpointerdown = (event) => {
    const cell = pointAt(event).map(Math.floor);
    if (event.button !== 0 || !event.isPrimary || !letterAt(cell)) return;
    canvas.setPointerCapture(event.pointerId);
    [pressed, isDragging] = [cell, false];
  };
  canvas.onpointermove = (event) => {
    if (!pressed || !event.isPrimary) return;
    if (!isDragging && same(pointAt(event).map(Math.floor), pressed)) return;
    [anchor, isDragging] = [pressed, true];
    cursor = draggedTo(event);
    drawMarks();
  };
  canvas.onpointerup = (event) => {
    if (!pressed || !event.isPrimary) return;
    mark(isDragging ? cursor : pressed);
    pressed = undefined;
  };
  canvas.onpointercancel = () => {
    if (isDragging) anchor = undefined;
    pressed = undefined;
    drawMarks();
  };
  // A grid too wide for the screen has to pan under a finger, and is then played by taps.
  const sizes = new ResizeObserver(() =>
    board.classList.toggle("pans", board.scrollWidth > board.clientWidth + 1),
  );
  sizes.observe(board);
  signal.addEventListener("abort", () => sizes.disconnect());

  board.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const line = Array.from({ length: Math.max(width, height) }, (_, n) => n + 1);
      cursor = line.map((n) => along(cursor, STEPS[ARROWS[event.key]], n)).find(letterAt) ?? cursor;
      drawMarks();
      marks.lastChild.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") mark(cursor);
    else if (event.key === "Escape" && anchor) mark(anchor);
    else return;
    event.preventDefault();
  };

  function hint() {
    const open = entries.filter((entry) => !isFound(entry));
    hinted = open[(open.indexOf(hinted) + 1) % open.length];
    const where = hinted && { ...hinted, row: hinted.row + 1, column: hinted.col + 1 };
    draw(hinted && say("{answer} starts at the dotted ring, in row {row}, column {column}.", where));
  }
  async function reveal() {
    const question = say("Reveal the whole puzzle?");
    if (!(await confirmAction(question, say("Every word will be shown."), say("Reveal")))) return;
    const shown = entries.filter((entry) => !isFound(entry)).map(({ answer }) => answer);
    keep({ found: [...progress.found, ...shown], shown: [...progress.shown, ...shown] });
  }
  async function restart() {
    const warning = say("The words that you found will be erased.");
    if (await confirmAction(say("Start again?"), warning, say("Erase")))
      keep({ found: [], shown: [] });
  }

  const heading = h("h2");
  const list = h("ul", { class: "play-words", "aria-label": say("Words"), lang: search.language });
  const verdict = h("div", { class: "slot", role: "status" });
  const place = h("span", { class: "visually-hidden", "aria-live": "polite" });

  function drawMarks() {
    const ring = ([row, col], name) =>
      svg("circle", { cx: col + 0.5, cy: row + 0.5, r: 0.44, class: name });
    const last = anchor && between(anchor, cursor).length ? cursor : anchor;
    fill(
      marks,
      entries.map((entry, number) => isFound(entry) && stroke(endsOf(entry), "found", number)),
      entries.every(isFound) && message?.cells.map((cell) => ring(cell, "message")),
      hinted && !isFound(hinted) && ring(endsOf(hinted)[0], "hinted"),
      anchor && stroke([anchor, last], "marking"),
      ring(cursor, "cursor"),
    );
    const from = anchor ? `, ${say("from {letter}", { letter: letterAt(anchor) })}` : "";
    const at = { letter: letterAt(cursor), row: cursor[0] + 1, column: cursor[1] + 1 };
    place.textContent = say("{letter}, row {row}, column {column}", at) + from;
  }

  function draw(remark) {
    drawMarks();
    heading.textContent = sayCounted(
      entries.length,
      "{found} of {count} word",
      "{found} of {count} words",
      { found: entries.filter(isFound).length },
    );
    const item = (entry) => h("li", {}, isFound(entry) ? h("s", {}, entry.display) : entry.display);
    fill(list, entries.map(item));
    const { length: shown } = progress.shown;
    const withHelp = sayCounted(
      shown,
      "Solved, with {count} word revealed.",
      "Solved, with {count} words revealed.",
    );
    const solved = [
      h("p", {}, shown ? withHelp : say("Solved!")),
      message && h("p", {}, say("The letters left over spell"), " ", h("b", {}, message.display)),
    ];
    fill(
      verdict,
      entries.every(isFound) ? notice("success", solved) : remark && notice("info", remark),
    );
  }

  const button = (label, onclick) => h("button", { class: "button", onclick }, label);
  const help = say(
    "Drag along a word, or tap its first letter and then its last. With a keyboard, move by the arrow keys and press Enter at each end.",
  );
  const panel = h(
    "div",
    { class: "card stack" },
    h("div", { "aria-live": "polite" }, heading),
    verdict,
    list,
    h(
      "div",
      { class: "row" },
      button(say("Hint"), hint),
      button(say("Reveal all"), reveal),
      button(say("Start again"), restart),
    ),
    h("p", { class: "hint" }, help),
  );
  draw();
  whenSavedElsewhere(name, () => ((progress = load()), draw()), signal);
  return { element: h("div", { class: "split reverse" }, board, panel, place) };
}
