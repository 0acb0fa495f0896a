// The work in hand: the puzzle with its undo history, the settings, the cursor and any running job.
// Every change is saved at once, and sent to listeners as the event "change".

import { Cursor } from "../crossword/cursor.js";
import { Layout } from "../crossword/layout.js";
import { lettersFor } from "../crossword/typing.js";
import { loadDraft, loadForTab, saveDraft, saveForTab } from "../lib/drafts.js";
import { withCluesMoved, withCluesUpToDate } from "./clue-store.js";
import { blankPuzzle } from "./edits.js";

const UNDO_STEPS = 500;
const UNDO_STEPS_KEPT = 20;

// These go on from one grid to the next. The other settings belong to one puzzle.
const HABITS = {
  wordlists: ["starter"],
  alphabet: { language: "en", letters: "ABCDEFGHIJKLMNOPQRSTUVWXYZ" },
  minScore: 1,
  effort: "good",
  showsTightSpots: true,
  triesCandidates: true,
};

/** What a draft holds. */
export function newContent(puzzle = blankPuzzle(15, 15), settings = {}) {
  const own = { banned: [], style: "american", symmetry: "rotational", enumerations: null };
  return {
    puzzle,
    settings: { ...loadDraft("construct-habits", HABITS), ...own, ...settings },
    /** The job that is making letters for this puzzle, and what to do with them. */
    pending: null,
    /** Its puzzle in the library: the `id`, `tag` and `content`, and whether this draft saved it. */
    stored: null,
  };
}

export class Draft extends EventTarget {
  past = [];
  future = [];
  /** What the service last said that the alphabet spells out. */
  spellings = {};
  #lastEdit;

  /** `content` serves while `kept` is empty. */
  constructor(kept, content) {
    super();
    this.kept = kept;
    content = kept.content ?? content;
    // The undo history and the cursor are this tab's, and hold only for the puzzle as it left it.
    const own = loadForTab("construct");
    const isOwn =
      own.id === kept.id && JSON.stringify(own.puzzle) === JSON.stringify(content.puzzle);
    const { past = [], place = {} } = isOwn ? own : content;
    this.past = past.map((moment) => ({ ...moment, puzzle: withCluesUpToDate(moment.puzzle) }));
    this.pending = content.pending ?? null;
    this.#take(content, place);
    kept.addEventListener("replace", () => {
      [this.past, this.future, this.#lastEdit] = [[], []];
      this.#take(kept.content, this.#moment().place);
      this.changed();
    });
  }

  /** An undoable change. Successive ones with the same `name`, such as a clue's, undo as one. */
  edit(puzzle, name) {
    if (JSON.stringify(puzzle) !== JSON.stringify(this.puzzle)) {
      if (!name || name !== this.#lastEdit) this.past.push(this.#moment());
      this.past = this.past.slice(-UNDO_STEPS);
      this.future = [];
      this.#lastEdit = name;
      this.#show(withCluesMoved(puzzle, this.puzzle), this.cursor);
    }
    this.changed();
  }

  /** Goes back to an earlier version, but stays the draft of the same puzzle in the library. */
  restore({ puzzle, settings }) {
    this.settings = { ...this.settings, ...settings };
    this.edit(withCluesUpToDate(puzzle));
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  spell(text) {
    return lettersFor(text, { ...this.settings.alphabet, spellings: this.spellings });
  }

  configure(settings) {
    this.settings = { ...this.settings, ...settings };
    const habits = Object.keys(HABITS).map((name) => [name, this.settings[name]]);
    const isUsable = this.settings.wordlists.length > 0;
    saveDraft("construct-habits", isUsable ? Object.fromEntries(habits) : {});
    this.changed();
  }

  changed() {
    this.kept.save(this.#content(), { title: titleOf(this), puzzle: this.stored?.id });
    const past = this.past.slice(-UNDO_STEPS_KEPT);
    saveForTab("construct", { id: this.kept.id, ...this.#moment(), past });
    this.dispatchEvent(new Event("change"));
  }

  #content() {
    const { puzzle, settings, pending, stored } = this;
    return { puzzle, settings, pending, stored };
  }

  #take({ puzzle, settings, stored = null }, place) {
    // An earlier version left the puzzle that was opened alone, and its drafts count on that.
    this.stored = stored?.tag || stored?.isOurs ? stored : null;
    this.settings = newContent(puzzle, settings).settings;
    this.#show(withCluesUpToDate(puzzle), place);
    this.kept.startFrom(this.#content());
  }

  #moment() {
    const { cell, direction } = this.cursor;
    return { puzzle: this.puzzle, place: { cell, direction } };
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.#moment());
    const { puzzle, place } = from.pop();
    this.#lastEdit = undefined;
    this.#show(puzzle, place);
    this.changed();
  }

  #show(puzzle, { cell, direction, anchor = null }) {
    this.puzzle = puzzle;
    this.layout = new Layout(puzzle);
    this.cursor = new Cursor(this.layout, { isEditing: true });
    if (cell < puzzle.cells.length) Object.assign(this.cursor, { cell, direction, anchor });
  }
}

/** A grid without a title is told from the others by its size and its longest word. */
export function titleOf({ puzzle, layout = new Layout(puzzle) }) {
  const words = layout.slots.map(({ cells }) => cells.map((cell) => puzzle.cells[cell]).join(""));
  const longest = words.reduce((best, word) => (word.length > best.length ? word : best), "");
  return (
    puzzle.title?.trim() || `${puzzle.width}×${puzzle.height} grid${longest && ` with ${longest}`}`
  );
}
