// Runs the jobs that put letters into the draft: a fill, and a generated pattern.
// The job's id is part of the draft, so after a reload it is followed again.

import { BLOCK, EMPTY, Layout } from "../crossword/layout.js";
import { ApiError, api } from "../lib/api.js";
import { cancelJob, jobProgress, submitJob, untilAnswered } from "../lib/jobs.js";
import { plural } from "../lib/format.js";
import { announce, isAbort } from "../lib/notices.js";
import { wordChoice } from "./advice.js";
import { answerIn } from "./clue-store.js";
import { editIfAgreed } from "./consent.js";
import { LABELS, emptied, withFill } from "./edits.js";
import { planFill } from "./fill-plan.js";
import { cellsOfRows, fromCrossword, rowsOf } from "./formats.js";

/** What a draft keeps of the job that designs its pattern. `fields` are a `crossword` job's. */
export async function startDesign({ puzzle, settings }, fields, keepsFill) {
  const effort = keepsFill ? settings.effort : "first";
  const { id } = await submitJob({ kind: "crossword", ...fields, effort, ...wordChoice(settings) });
  return { id, keepsFill, grid: stateOf(puzzle) };
}

function stateOf(puzzle) {
  const bars = (puzzle.bars ?? []).map((bar) => JSON.stringify(bar));
  return [rowsOf(puzzle), puzzle.suggested, ...bars].join();
}

export class Filler extends EventTarget {
  /** The letters of the best fill so far. */
  preview = [];
  /** Why the last job failed, until the grid changes. */
  failure = null;
  /** What there is to say of the last job that succeeded, likewise. */
  remark = "";
  /** The cells in which it added blocks, likewise. */
  added = [];
  #draft;
  #signal;
  #gridSpokenOf;
  #isBusy = false;
  #running;

  constructor(draft, signal) {
    super();
    this.#draft = draft;
    this.#signal = signal;
    this.progress = jobProgress(signal);
    draft.addEventListener("change", () => this.#noticeEdits());
  }

  get isBusy() {
    return this.#isBusy;
  }

  /** `wish` has the `region`, which is empty for the whole grid, whether it `mends` junk, and
   * perhaps the fields that let it add `blocks`. */
  fill(wish) {
    const { request, plan } = planFill(this.#draft, wish);
    const grid = this.#grid();
    return this.#run(async () => {
      const job = await submitJob(request);
      this.#draft.pending = { ...plan, id: job.id, grid };
      this.#draft.changed();
      return job;
    });
  }

  resume() {
    const { pending } = this.#draft;
    if (pending) return this.#run(() => this.#get(`/jobs/${pending.id}`));
  }

  /** Drops the running job, and resolves once another can start. */
  async stop() {
    const { pending } = this.#draft;
    this.#draft.pending = null;
    if (pending) await cancelJob(pending.id);
    await this.#running;
  }

  #grid() {
    return stateOf(this.#draft.puzzle);
  }

  #run(getJob) {
    if (!this.#isBusy) this.#running = this.#follow(getJob);
    return this.#running;
  }

  async #follow(getJob) {
    const draft = this.#draft;
    this.#update({ failure: null, remark: "", added: [] }, true);
    let plan, failure;
    try {
      const job = await getJob();
      plan = draft.pending;
      const label = job.kind === "fill" ? "Filling" : "Designing";
      const onProgress = (now) => this.#update({ preview: bestOf(now, plan) }, true);
      const ended = await this.progress.follow(job, { label, measure: improving, onProgress });
      failure = await this.#take(ended, plan);
    } catch (error) {
      if (isAbort(error)) return;
      failure = error;
    }
    draft.pending = null;
    this.#gridSpokenOf = this.#grid();
    const { region, mends, blocks, spares } = plan ?? {};
    // Sparing the clued words is no reason to give up. The constructor is asked about the result.
    const goesOn = spares && ["unfillable", "unchanged"].includes(failure?.code);
    const wish = { region, mends, blocks };
    failure = failure && !goesOn ? { ...failure, message: failure.message, wish } : null;
    this.#update({ preview: [], failure }, false);
    draft.changed();
    if (goesOn) this.fill({ ...wish, sparesClued: false });
    if (failure?.code === "unreachable") this.#withdrawOnReturn(failure);
  }

  /** Nothing else may be asking, so any small request has to tell that the service is back. */
  async #withdrawOnReturn(failure) {
    const stands = () => this.failure === failure;
    const ask = () => stands() && api.get("/jobs", { query: { limit: 1 }, signal: this.#signal });
    await untilAnswered(ask, this.#signal).catch(() => {}); // A refusal is an answer too.
    if (stands() && !this.#signal.aborted) this.#update({ failure: null }, false);
  }

  /** A break in the network does not cost the fill. */
  #get(path) {
    return untilAnswered(() => api.get(path, { signal: this.#signal }), this.#signal);
  }

  /** Puts an ended job's letters into the draft. Gives its error, if it has one. */
  async #take(job, plan) {
    const draft = this.#draft;
    const [id] = job.result?.puzzles ?? [];
    const made = id && (await this.#get(`/puzzles/${id}`));
    const isWanted = plan?.grid === this.#grid() && draft.pending?.id === job.id;
    let failure;
    draft.pending = null;
    if (!isWanted) this.remark = "The grid was changed, so the filler stopped.";
    else if (job.error)
      failure = Object.assign(new ApiError(job.error), { isOfFill: job.kind === "fill" });
    else if (made && job.kind === "crossword") {
      draft.edit(designed(draft, made, job, plan));
      if (job.result.targets_met === false) {
        this.remark = `No pattern of ${job.request.word_count} words was found that these lists fill.`;
      }
    } else if (made) failure = await this.#put(fromCrossword(made), plan, remarkOn(job.result));
    else if (job.progress.best && job.progress.done === job.progress.total) {
      await this.#put({ cells: bestOf(job, plan) }, plan, "Stopped. This is the best fill so far.");
    }
    announce(this.remark);
    // The draft has the letters now, and the library need not keep every attempt.
    if (made) await api.delete(`/puzzles/${id}`).catch(() => {});
    return failure;
  }

  async #put(fill, plan, remark) {
    const { puzzle, layout } = this.#draft;
    const after = withFill(puzzle, fill, plan.cleared);
    const isReplaced = (slot) => ![null, answerIn(after, slot)].includes(answerIn(puzzle, slot));
    const replaced = layout.slots.filter(isReplaced).length;
    if (after.cells.every((letters, cell) => letters === puzzle.cells[cell])) {
      this.remark = "The filler found no better words than these. Ban one to make it look further.";
      return plan.spares && plan.region.length ? { code: "unchanged" } : undefined;
    }
    const isTaken = await editIfAgreed(this.#draft, after);
    const changes = replaced ? ` ${plural(replaced, "word")} changed.` : "";
    const isAdded = (cell) => after.cells[cell] === BLOCK && puzzle.cells[cell] !== BLOCK;
    const added = isTaken ? [...after.cells.keys()].filter(isAdded) : [];
    const [was, is] = [layout, new Layout(after)].map(({ slots }) => slots.length);
    const count = was === is ? "" : `, which makes ${plural(is, "word")} instead of ${was}`;
    const blocks = added.length
      ? ` ${plural(added.length, "block")} added${count}. Undo takes it all back.`
      : "";
    this.added = added;
    this.remark = isTaken ? remark + changes + blocks : "The grid was left as it is.";
  }

  #noticeEdits() {
    const { pending } = this.#draft;
    if (this.#isBusy && pending && pending.grid !== this.#grid()) this.stop();
    if (!this.#isBusy && this.#gridSpokenOf !== this.#grid())
      [this.failure, this.remark, this.added] = [null, "", []];
  }

  #update(members, isBusy) {
    Object.assign(this, members);
    this.#isBusy = isBusy;
    this.dispatchEvent(new Event("change"));
  }
}

// Once every slot has a word, what is left to measure is the effort spent on better ones.
function improving({ progress: { effort_spent: share } }) {
  return share === undefined ? undefined : { share, caption: "better words" };
}

function bestOf({ kind, progress }, plan) {
  if (kind !== "fill" || !progress.best || !plan) return [];
  const isAsked = (cell) => !plan.region.length || plan.region.includes(cell);
  const shown = (letters, cell) => (isAsked(cell) || letters === BLOCK ? letters : EMPTY);
  return cellsOfRows(progress.best).map(shown);
}

function remarkOn({ stats, time_limit_reached: wasCutShort, proved_best: isBest }) {
  return [
    `Filled in ${stats.seconds < 0.1 ? "under 0.1" : stats.seconds.toFixed(1)} s.`,
    isBest && "This fill is proved best.",
    wasCutShort && "The time limit cut the search short.",
  ]
    .filter(Boolean)
    .join(" ");
}

/** The theme counts as typed. The other letters are the filler's, if they are kept at all. */
function designed(draft, crossword, { request }, { keepsFill }) {
  const { allowed, ...puzzle } = fromCrossword(crossword);
  for (const name of Object.keys(LABELS)) puzzle[name] = draft.puzzle[name] || puzzle[name];
  const layout = new Layout(puzzle);
  const theme = request.theme.map(({ word }) => draft.spell(word));
  const typed = crossword.entries
    .filter(({ answer, source }) => theme.includes(answer) || source === null)
    .flatMap((entry) => layout.slotNamed(entry).cells);
  const suggested = [...puzzle.cells.keys()].filter((c) => layout.white[c] && !typed.includes(c));
  const own = request.theme.map(({ clue }) => clue);
  const clues = puzzle.clues.map((clue) => ({ ...clue, isFillers: !own.includes(clue.text) }));
  if (keepsFill) return { ...puzzle, clues, suggested };
  return emptied({ ...puzzle, clues }, suggested);
}
