// A book's editions, and the ways to the next one that concern the whole book.

import { api } from "../lib/api.js";
import { actionButton, field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { download, loadPicture } from "../lib/files.js";
import { disclosure } from "../lib/form.js";
import { dateAndTime, humanise } from "../lib/format.js";
import { errorNotice, toastError } from "../lib/notices.js";
import { jobFields } from "../lib/schema.js";
import { bookMaker } from "./binding.js";

const CHANGES_SHOWN = 8;

/** Binds the next edition, always with the `corrections` that are waiting. */
export function editionMaker(book, signal) {
  const path = `/books/${book.id}`;
  const toLatest = ({ latest }) => h("a", { href: `#/books/${latest}` }, "Open the latest edition");
  const explain = (error) =>
    error.code === "newer_edition"
      ? errorNotice({ message: "This book has a newer edition." }, toLatest(error.details))
      : errorNotice(error);
  const { element, start, isBusy } = bookMaker(signal, explain);

  async function run(submit) {
    if (isBusy()) return;
    element.scrollIntoView({ block: "nearest" });
    await start(submit());
  }

  const maker = {
    element,
    corrections: [],
    submitEdition(fields) {
      const isKept = ({ number }) => !fields.replace?.some((each) => each.number === number);
      const correct = maker.corrections.filter(isKept);
      return api.post(`${path}/rebind`, { ...fields, correct, only_latest: true });
    },
    rebind: (fields) => run(() => maker.submitEdition(fields)),
    /** For a dialog: throws a refusal, and returns as soon as the job is accepted. */
    async launch(submit) {
      if (isBusy()) throw new Error("Wait for the book that is being made.");
      const job = await submit();
      run(() => job);
      return true;
    },
    upload: (what, body) =>
      run(async () => {
        if (maker.corrections.length) throw new Error("Bind or discard your corrections first.");
        return api.post(`${path}/${what}`, undefined, { body, query: { only_latest: true } });
      }),
  };
  return maker;
}

function fileField(label, accept, hint, send) {
  async function onchange({ target }) {
    const [file] = target.files;
    if (file) await send(file);
    target.value = ""; // So that the same file can be chosen again, once it is mended.
  }
  return field(label, h("input", { type: "file", accept, onchange }), hint);
}

export function spreadsheetCard(path, maker) {
  const save = () => download(`${path}/clues.csv`);
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, "All clues"),
    h("div", {}, actionButton("Download the spreadsheet", save, { class: "button small" })),
    fileField(
      "Corrected spreadsheet",
      ".csv,.txt,.tsv,.xlsx,.ods",
      "Change only the clues.",
      (file) => maker.upload("clues", file),
    ),
  );
}

export function coverCard(book, path, maker, signal) {
  const [desk, styles] = [h("div", { class: "desk book-cover" }), h("div")];
  const options = { query: { size: 700 }, alt: "The cover", signal };
  loadPicture(`${path}/cover.png`, options).then((picture) => desk.append(picture), toastError);
  jobFields("book").then(({ cover_style: { choices } }) => {
    const named = [["", "Automatic"], ...choices.map((each) => [each, humanise(each)])];
    const style = select(named, { value: book.origin.request.cover_style ?? "" });
    const redraw = () =>
      maker.rebind({ design: { cover_style: style.value || null }, drop_cover_picture: true });
    const label = book.has_cover_picture ? "Use this style instead" : "Use this style";
    styles.append(
      field("Cover style", style),
      actionButton(label, redraw, { class: "button small" }),
    );
    styles.className = "stack tight";
  }, toastError);
  const hint = "The finished front or the whole cover, with bleed, at 300 dpi.";
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, "Cover"),
    desk,
    styles,
    fileField("Your own picture", ".png,.jpg,.jpeg", hint, (file) => maker.upload("cover", file)),
  );
}

export function editionsCard({ id, edition, editions, changes }, turnTo) {
  if (editions.length < 2 && edition === 1) return null;
  const change = ({ message, puzzle_number: number }) => {
    const link =
      number && h("button", { class: "button quiet small", onclick: () => turnTo(number) }, "Show");
    return h("li", {}, message, " ", link);
  };
  const list = (some) => h("ul", { class: "book-changes" }, some.map(change));
  const rest = changes.slice(CHANGES_SHOWN);
  const item = (each) => {
    const name = `Edition ${each.edition}`;
    const link = each.id === id ? h("b", {}, name) : h("a", { href: `#/books/${each.id}` }, name);
    return h(
      "li",
      {},
      link,
      h("span", { class: "muted small" }, ` · ${dateAndTime(each.created_at)}`),
    );
  };
  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, "Editions"),
    edition > 1 &&
      h("h3", {}, changes.length ? `What edition ${edition} changed` : "Nothing was changed"),
    list(changes.slice(0, CHANGES_SHOWN)),
    rest.length > 0 && disclosure(`${rest.length} more`, list(rest)),
    h("ul", { class: "book-changes" }, editions.toReversed().map(item)),
  );
}
