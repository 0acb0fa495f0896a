// What the service says of the grid as it stands. It is asked again after every change that
// matters, and listeners get the event "change" when an answer comes.

import { nameOf } from "../crossword/layout.js";
import { api } from "../lib/api.js";
import { debounce, latestOnly } from "../lib/dom.js";
import { LONG_WAIT_MILLISECONDS, untilAnswered } from "../lib/jobs.js";
import { answerIn } from "./clue-store.js";
import { emptied, withoutSuggestions } from "./edits.js";
import { gridOf } from "./formats.js";
import { standIn } from "./symbols.js";

const PAUSE_MILLISECONDS = 70;
const WORDS_AT_A_TIME = 200;
const MOST_WORDS = 1000;

export function wordChoice({ wordlists, minScore, banned, alphabet }) {
  const exclude = banned.filter((word) => standIn(word, alphabet) === word);
  return { wordlists, min_score: minScore, exclude };
}

/** The broken rules that apply. Only American and British grids are held to rules of shape. */
export function problemsOf({ settings }, advice) {
  const applies = ({ rule }) =>
    ["freeform", "indonesian", "turkish"].includes(settings.style)
      ? ["disconnected", "repeated_answer"].includes(rule)
      : rule !== "asymmetric" || settings.symmetry !== "none";
  return advice.check.answer?.problems.filter(applies) ?? [];
}

export class Advice extends EventTarget {
  /** The letters that the cursor's words must contain, as typed. */
  containing = "";
  /** Changes with the slot, the grid or the lists, but not with how much of the words is shown. */
  subject = null;
  #draft;
  #reports = new Map();
  #limit = WORDS_AT_A_TIME;
  #place;
  #listEdits = 0;

  constructor(draft, signal) {
    super();
    this.#draft = draft;
    const onAnswer = () => {
      this.#reports = new Map(this.survey.answer?.slots.map((each) => [nameOf(each), each]));
      draft.spellings = this.check.answer?.spellings ?? draft.spellings;
      this.#askForMatches();
      this.dispatchEvent(new Event("change"));
    };
    /** The rules and counts. */
    this.check = new Question("/grids/check", signal, onAnswer);
    /** What every slot and cell still allows. */
    this.survey = new Question("/grids/candidates", signal, onAnswer);
    /** The words for the cursor's slot. */
    this.words = new Question("/grids/candidates", signal, onAnswer);
    /** Where there are none, those that fit its letters if crossings are ignored. */
    this.matches = new Question("/grids/candidates", signal, onAnswer);
    draft.addEventListener("change", () => this.#ask());
    this.#ask();
  }

  /** After a word list has changed. */
  askAgain() {
    this.#listEdits += 1;
    this.survey.ask(null);
    this.words.ask(null);
    this.matches.ask(null);
    this.#ask();
  }

  /** How many words fit the cursor's slot, shown or not. */
  get total() {
    const { answer, request } = this.words;
    return answer?.slots.find((each) => nameOf(each) === nameOf(request.slot)).count ?? 0;
  }

  get hasMore() {
    const shown = this.words.answer?.words.length;
    return shown === this.#limit && shown < Math.min(this.total, MOST_WORDS);
  }

  showMore() {
    this.#browse(this.#limit + WORDS_AT_A_TIME, this.containing);
  }

  showContaining(text) {
    this.#browse(WORDS_AT_A_TIME, text);
  }

  #browse(limit, containing) {
    [this.#limit, this.containing] = [limit, containing];
    this.#ask();
    this.dispatchEvent(new Event("change"));
  }

  /** The survey's report on a slot, unless its letters have changed since. */
  on(slot) {
    const report = this.survey.answer ? this.#reports.get(nameOf(slot)) : undefined;
    const { puzzle, settings } = this.#draft;
    const pattern = slot.cells
      .map((at) => standIn(puzzle.cells[at], settings.alphabet) || "?")
      .join("");
    return report?.pattern === pattern ? report : undefined;
  }

  #ask() {
    const { puzzle, settings, layout, cursor } = this.#draft;
    const { style, alphabet, wordlists } = settings;
    const [grid, { slot }] = [gridOf(puzzle, settings), cursor];
    const canSurvey = wordlists.length > 0 && layout.slots.length > 0;
    this.check.ask({
      ...grid,
      style: style === "british" ? style : "american",
      language: alphabet.language,
      alphabet: alphabet.letters,
    });
    this.survey.ask(canSurvey ? { ...grid, ...wordChoice(settings) } : null);
    const request = canSurvey && slot ? wordsFor(openedAt(puzzle, slot), slot, settings) : null;
    const place = JSON.stringify([request?.grid, request?.slot]);
    if (place !== this.#place) [this.#limit, this.containing] = [WORDS_AT_A_TIME, ""];
    this.#place = place;
    this.subject = JSON.stringify([request, this.#listEdits]);
    this.words.ask(request && { ...request, limit: this.#limit, containing: this.containing });
    this.#askForMatches();
  }

  #askForMatches() {
    const { puzzle, settings, cursor } = this.#draft;
    const isDeadEnd = !this.words.isWaiting && this.words.answer && this.total === 0;
    if (!isDeadEnd) return this.matches.ask(null);
    const cells = cursor.slot.cells.map((cell) => puzzle.cells[cell]);
    const alone = { width: cells.length, height: 1, cells };
    this.matches.ask(wordsFor(alone, { number: 1, direction: "across" }, settings));
  }
}

function wordsFor(puzzle, { number, direction }, settings) {
  const slot = { number, direction };
  return { ...gridOf(puzzle, settings), ...wordChoice(settings), slot, limit: WORDS_AT_A_TIME };
}

// A full slot is opened again, so that its candidates are the words that could replace it.
export function openedAt(puzzle, slot) {
  if (answerIn(puzzle, slot) === null) return puzzle;
  const typed = withoutSuggestions(puzzle);
  return answerIn(typed, slot) === null ? typed : emptied(typed, slot.cells);
}

/** Keeps the answer to its latest request. While `isWaiting`, that is still the one before. */
class Question {
  answer = null;
  /** The request that it answers. */
  request = null;
  error = null;
  isWaiting = false;
  isSlow = false;
  #asked = "null";
  #send;
  #fresh;

  constructor(path, signal, onAnswer) {
    this.#fresh = latestOnly(signal);
    const attempt = async (request, own) => {
      const becomeSlow = () => own.aborted || ((this.isSlow = true), onAnswer());
      const timer = setTimeout(becomeSlow, LONG_WAIT_MILLISECONDS);
      const outcome = await api.post(path, request, { signal: own }).then(
        (answer) => ({ answer, error: null }),
        (error) => ({ answer: null, error }),
      );
      clearTimeout(timer);
      if (own.aborted) return;
      Object.assign(this, outcome, { request, isWaiting: false, isSlow: false });
      onAnswer();
      if (!this.error) return;
      this.#asked = undefined; // The next change asks again.
      throw this.error;
    };
    const send = (request, own) =>
      untilAnswered(() => attempt(request, own), own).catch((error) => {
        if (error !== this.error) throw error; // The panels show a refusal.
      });
    this.#send = debounce(send, PAUSE_MILLISECONDS, signal);
  }

  ask(request) {
    if (JSON.stringify(request) === this.#asked) return;
    this.#asked = JSON.stringify(request);
    const own = this.#fresh();
    this.isWaiting = request !== null;
    if (request) this.#send(request, own);
    else this.answer = this.error = null;
  }
}
