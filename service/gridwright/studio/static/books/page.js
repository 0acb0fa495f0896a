// Books: the shelf, the composer (#/books/new), or the book that the address names.

import { h, pageHeader } from "../lib/dom.js";
import { loadPicture } from "../lib/files.js";
import { dateAndTime, plural } from "../lib/format.js";
import { emptyState } from "../lib/notices.js";
import { pagedList } from "../lib/paging.js";
import { bookMaker } from "./binding.js";
import { mountBook } from "./book.js";
import { mountComposer } from "./composer.js";

const SHELF_LENGTH = 12;
const THUMBNAIL_PIXELS = 400;

export async function mount(root, { params, signal }) {
  if (params.id === "new") return mountComposer(root, params.draft, signal);
  if (params.id) return mountBook(root, params.id, signal);
  const compose = (label) => h("a", { class: "button primary", href: "#/books/new" }, label);
  const invitation = "Choose the sections. Every puzzle is made, set and checked for print.";
  root.append(
    pageHeader("Books", "Interiors and covers that a printer accepts.", compose("New book")),
    bookMaker(signal).element,
    pagedList("/books", {
      query: { limit: SHELF_LENGTH },
      container: h("ul", { class: "book-shelf" }),
      item: (book) => shelved(book, signal),
      empty: emptyState("No books yet", invitation, compose("Compose a book")),
      isWatched: true,
      signal,
    }),
  );
}

function shelved({ id, title, volume, pages, edition, created_at: created }, signal) {
  const desk = h("div", { class: "desk" });
  const options = { query: { size: THUMBNAIL_PIXELS, part: "front" }, alt: "", signal };
  loadPicture(`/books/${id}/cover.png`, options).then((picture) => desk.append(picture));
  const name = [title || "Untitled", volume && `volume ${volume}`].filter(Boolean).join(", ");
  const about = [edition > 1 && `Edition ${edition}`, plural(pages, "page"), dateAndTime(created)];
  return h(
    "li",
    {},
    desk,
    h("h2", {}, name),
    h("p", { class: "muted small" }, about.filter(Boolean).join(" · ")),
    h("a", { class: "button small", href: `#/books/${id}`, "aria-label": `Open ${name}` }, "Open"),
  );
}
