// What a bound book says about itself: correcting that, and making the next volume like it.

import { openDialog } from "../lib/dialogs.js";
import { h } from "../lib/dom.js";
import { fieldGrid, fieldsFor, given } from "../lib/form.js";
import { submitJob } from "../lib/jobs.js";

export function detailsCard(book, maker) {
  const { request } = book.origin;
  const isRepeatable = request.series && request.sections.every((section) => section.puzzle);
  const button = (label, onclick) => h("button", { class: "button small", onclick }, label);

  function edit() {
    const details = { ...request };
    const changes = () =>
      Object.entries(details)
        .filter(([name, value]) => value !== request[name])
        .map(([name, value]) => [name, value === "" ? null : value]);
    const bind = () => maker.submitEdition({ design: Object.fromEntries(changes()) });
    return ask("The book's details", "Bind the next edition", details, () => maker.launch(bind));
  }

  function nextVolume() {
    const { seed, isbn, year, kept, editions, revises, ...shared } = request;
    const details = { ...shared, volume: (request.volume ?? 1) + 1 };
    // An empty blurb is a choice: it leaves out the default text.
    const fields = () => ({ ...given(details), blurb: details.blurb });
    const make = () => maker.launch(() => submitJob(fields()));
    return ask("The next volume", "Make the book", details, make);
  }

  return h(
    "section",
    { class: "card stack tight" },
    h("h2", {}, "Title and imprint"),
    h(
      "div",
      { class: "row" },
      button("Edit the details", edit),
      isRepeatable && button("Make the next volume", nextVolume),
    ),
  );
}

/** `submit` throws a refusal, which the dialog shows beside what was typed. */
function ask(title, action, details, submit) {
  const fields = fieldsFor(details, () => {});
  const body = fieldGrid(
    fields.text("title", "Title", { wide: true }),
    fields.text("subtitle", "Subtitle", { wide: true }),
    fields.text("author", "Author"),
    fields.number("volume", "Volume", { min: 1 }),
    fields.text("publisher", "Publisher"),
    fields.text("isbn", "ISBN"),
    fields.lines("blurb", "Back cover text", { wide: true, rows: 3 }),
  );
  return openDialog({ title, body, action, onSubmit: submit });
}
