// A bound book: its pages, what is checked of it, its proofing and its files.

import { api } from "../lib/api.js";
import { confirmAction } from "../lib/dialogs.js";
import { h, pageHeader } from "../lib/dom.js";
import { downloads } from "../lib/files.js";
import { plural } from "../lib/format.js";
import { notice, toast } from "../lib/notices.js";
import { preflightCard, reviewCard } from "./checks.js";
import { carryCorrections } from "./corrections.js";
import { detailsCard } from "./details.js";
import { coverCard, editionMaker, editionsCard, spreadsheetCard } from "./editions.js";
import { proofingCard } from "./proofing.js";
import { pageViewer } from "./viewer.js";

export async function mountBook(root, id, signal) {
  const path = `/books/${encodeURIComponent(id)}`;
  const [book, { items: contents }] = await Promise.all(
    [path, `${path}/contents`].map((each) => api.get(each, { signal })),
  );
  const title = book.title || "Untitled";
  const latest = book.editions.at(-1);
  const isLatest = latest.id === book.id;
  const maker = editionMaker(book, signal);
  if (isLatest) await carryCorrections(book, contents, signal);
  const proofing = isLatest && proofingCard(book, contents, maker, signal);
  const viewer = pageViewer(book, signal, proofing ? proofing.show : undefined);
  const remarks = h("div", { class: "stack slot" });

  async function remove(what, all) {
    if (!(await confirmAction(`Delete ${what}?`, "Its puzzles stay in the library."))) return;
    await api.delete(path, { query: { all_editions: all } });
    toast(all ? "The book is deleted." : "The edition is deleted.");
    location.hash = "#/books";
  }
  const remover = (label, what, all) =>
    h("button", { class: "button danger", onclick: () => remove(what, all) }, label);

  const about = [
    book.volume && `Volume ${book.volume}`,
    book.editions.length > 1 || book.edition > 1 ? `Edition ${book.edition}` : "",
    plural(book.pages, "page"),
    plural(book.puzzles.length, "puzzle"),
    book.origin.request.trim.replace("x", "×"),
  ];
  const files = downloads([
    { label: "Interior PDF", path: `${path}.pdf`, primary: true },
    { label: "Cover PDF", path: `${path}/cover.pdf` },
    { label: "Zip", path: `${path}.zip` },
  ]);
  const toLatest = h("a", { href: `#/books/${latest.id}` }, `Open edition ${latest.edition}`);
  const side = [
    maker.element,
    proofing ? proofing.element : notice("info", "This is an earlier edition. ", toLatest),
    isLatest && spreadsheetCard(path, maker),
    isLatest && detailsCard(book, maker),
    isLatest && coverCard(book, path, maker, signal),
    h(
      "div",
      { class: "row" },
      remover("Delete the book", title, true),
      book.editions.length > 1 && remover("Delete this edition", `edition ${book.edition}`, false),
    ),
  ];
  function turnTo(number) {
    if (proofing) proofing.choose(number);
    viewer.element.scrollIntoView({ block: "start" });
    return viewer.goTo(contents[number - 1].page);
  }
  const checks = [
    h("div", { class: "stack" }, preflightCard(book, viewer.goTo), editionsCard(book, turnTo)),
    reviewCard(path, turnTo, signal),
  ];
  root.append(
    h("a", { class: "back", href: "#/books" }, "All books"),
    pageHeader(title, about.filter(Boolean).join(" · "), files),
    h(
      "div",
      { class: "split reverse book-open" },
      h(
        "div",
        { class: "stack" },
        viewer.element,
        remarks,
        h("div", { class: "book-checks" }, checks),
      ),
      h("div", { class: "stack" }, side),
    ),
  );
  remarks.append(...(await remarksOn(book, signal)));
}

/** What the job that made the book had to leave out or allow. Old jobs are not kept for good. */
async function remarksOn({ origin }, signal) {
  const { result } = await api.get(`/jobs/${origin.job}`, { signal }).catch((error) => {
    if (error.status !== 404) throw error;
    return {};
  });
  const leftOut = (result?.unplaced ?? []).map(
    (each) => `${each.word} (puzzle ${each.puzzle_number})`,
  );
  const repeated = Object.keys(result?.relaxed?.answers ?? {});
  const remarks = [
    ...(result?.warnings ?? []),
    leftOut.length && `These words found no place: ${leftOut.join(", ")}.`,
    result?.relaxed && `${result.relaxed.message} ${repeated.join(", ")}`,
  ];
  return remarks.filter(Boolean).map((remark) => notice("warning", remark));
}
