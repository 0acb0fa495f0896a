// Word lists: all of them, or the one that the address names.

import { allLists, api } from "../lib/api.js";
import { languageChoices, languageName } from "../lib/choices.js";
import { openDialog } from "../lib/dialogs.js";
import { h, pageHeader } from "../lib/dom.js";
import { fieldsFor } from "../lib/form.js";
import { plural } from "../lib/format.js";
import { importer } from "./importer.js";
import { mountList } from "./list.js";
import { listAddress, newListFields, newListRequest } from "./naming.js";

export async function mount(root, { params, signal }) {
  if (params.name) return mountList(root, params.name, signal);
  const lists = await allLists(signal);
  const onStored = (name) => (location.hash = listAddress(name));
  root.append(
    pageHeader(
      "Word lists",
      "The words, scores and clues that crosswords are made from.",
      h("button", { class: "button", onclick: createEmpty }, "New empty list"),
    ),
    await importer({ onStored, signal }),
    h("ul", { class: "list-cards", "aria-label": "Your lists" }, lists.map(card)),
  );
}

function card({ name, language, size, read_only: isBuiltIn }) {
  const link = h(
    "a",
    { class: "card", href: listAddress(name) },
    h("h2", {}, name, " ", isBuiltIn && h("span", { class: "badge" }, "Built in")),
    h("p", { class: "muted" }, `${plural(size, "word")} · ${languageName(language)}`),
  );
  return h("li", {}, link);
}

async function createEmpty() {
  const wanted = { language: "en" };
  const list = await openDialog({
    title: "New word list",
    body: newListFields(
      fieldsFor(wanted, () => {}),
      await languageChoices(),
    ),
    action: "Create",
    onSubmit: () => api.post("/wordlists", newListRequest(wanted)),
  });
  if (list) location.hash = listAddress(list.name);
}
