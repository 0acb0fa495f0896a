// Whether the grid fills with each of the cursor's candidates. They are tried a few at a time, best
// first, and listeners get the event "change" as the verdicts come.

import { api, pause } from "../lib/api.js";
import { untilAnswered } from "../lib/jobs.js";

// Someone who types on has no use for the verdicts on a word's first letters.
const PAUSE_SECONDS = 0.15;
const [FIRST_BATCHES, BATCH] = [[12, 38], 50];
// With fewer than this that may fill, the words further down the list are tried too.
const ENOUGH_TO_CHOOSE_FROM = 10;
const SECOND_LOOK = { words: 12, steps: 8000 };

export class Verdicts extends EventTarget {
  /** By answer: `fills`, `fill_score` and `fill`. */
  words = new Map();
  /** Whether the grid fills with any word: true, false, or null while that is unknown. */
  fills = null;
  isWaiting = false;
  error = null;
  #question = null;
  #subject;
  #advice;
  #signal;
  #running = Promise.resolve();

  constructor(draft, advice, signal) {
    super();
    this.#signal = signal;
    this.#advice = advice;
    const follow = () => this.#follow(questionOf(draft, advice), subjectOf(draft, advice));
    for (const source of [draft, advice]) source.addEventListener("change", follow);
  }

  /** Those that fill, by the score of their fill; then the undecided; then the dead ends. */
  ranked(words) {
    const merit = ({ answer }) => {
      const { fills, fill_score: score } = this.words.get(answer) ?? {};
      return fills ? score : fills === false ? -2 : -1;
    };
    return words.toSorted((one, other) => merit(other) - merit(one));
  }

  #follow(question, subject) {
    const stillHold = subject === this.#subject;
    if (stillHold && question?.report === this.#question?.report) return;
    [this.#question, this.#subject] = [question, subject];
    if (!stillHold) Object.assign(this, { words: new Map(), fills: null });
    this.#update({ error: null, isWaiting: question !== null });
    // The service would finish an aborted request anyway, so the next one waits for it.
    if (question) this.#running = this.#running.then(() => this.#work(question));
  }

  async #work(question) {
    const isWanted = () => question === this.#question;
    const answers = question.report.words.map(({ answer }) => answer);
    const untried = answers.filter((answer) => !this.words.has(answer));
    let error = null;
    try {
      if (isWanted()) await pause(PAUSE_SECONDS, this.#signal);
      for (let round = 0; isWanted() && untried.length; round++) {
        await this.#ask(question, untried.splice(0, FIRST_BATCHES[round] ?? BATCH));
        // In a grid that is too open to fill at all, the other words would fare no better.
        if (this.fills === null && [...this.words.values()].every(isUndecided)) break;
      }
      const alive = answers.filter((answer) => this.words.get(answer)?.fills !== false);
      const wantsMore = this.fills !== false && alive.length < ENOUGH_TO_CHOOSE_FROM;
      if (isWanted() && wantsMore && this.#advice.hasMore) return this.#advice.showMore();
      const isTight = alive.length < answers.length / 2;
      const hard = answers.filter((answer) => isUndecided(this.words.get(answer)));
      if (isWanted() && hard.length && (this.fills || isTight)) {
        await this.#ask(question, hard.slice(0, SECOND_LOOK.words), SECOND_LOOK.steps);
      }
    } catch (failure) {
      error = failure;
    }
    if (isWanted() && !this.#signal.aborted) this.#update({ isWaiting: false, error });
  }

  async #ask(question, only, steps) {
    const request = { ...question.request, only, verify: true, verify_steps: steps };
    request.allow_inflections = question.isLenient;
    await untilAnswered(async () => {
      if (question !== this.#question) return;
      const reply = await api.post("/grids/candidates", request, { signal: this.#signal });
      if (question !== this.#question) return;
      for (const word of reply.words) this.words.set(word.answer, word);
      this.#update({ fills: this.fills ?? reply.verified.fills });
    }, this.#signal);
  }

  #update(members) {
    Object.assign(this, members);
    this.dispatchEvent(new Event("change"));
  }
}

const isUndecided = (verdict) => verdict?.fills === null;

function subjectOf({ settings }, { subject }) {
  return [subject, settings.triesCandidates, settings.effort === "first"].join();
}

/** The rule on EAT and EATS is the Fill button's, so that the two agree. */
function questionOf({ settings }, { words }) {
  const { answer: report, request, isWaiting } = words;
  if (!settings.triesCandidates || isWaiting || !report?.words.length) return null;
  return { request, report, isLenient: settings.effort === "first" };
}
