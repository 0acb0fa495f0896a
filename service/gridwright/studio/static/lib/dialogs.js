// Modal dialogs. The browser traps the focus in them, and gives it back afterwards.

import { whileBusy } from "./controls.js";
import { h, uniqueId } from "./dom.js";
import { errorNotice } from "./notices.js";
import { say } from "./phrases.js";

/**
 * Resolves to what `onSubmit` returns (by default true), or to undefined if dismissed.
 * If `onSubmit` throws, the dialog shows why and stays open.
 */
export function openDialog({
  title,
  body,
  action = say("OK"),
  dismissal = say("Cancel"),
  danger,
  required,
  showsCancel = !required,
  onSubmit = () => true,
}) {
  // A double click on what opens it.
  const isOpen = (heading) => heading.textContent === title;
  if ([...document.querySelectorAll("dialog[open] > form > h2")].some(isOpen))
    return Promise.resolve();
  const [titleId, problem] = [uniqueId(), h("div", { class: "slot" })];
  const submit = h("button", { class: ["button", danger ? "danger" : "primary"], type: "submit" });
  submit.append(action);
  const cancel = h("button", { class: "button", onclick: () => dialog.close() }, dismissal);
  const form = h(
    "form",
    { class: "stack" },
    h("h2", { id: titleId }, title),
    body,
    problem,
    h("div", { class: "row end" }, showsCancel && cancel, submit),
  );
  const dialog = h("dialog", { "aria-labelledby": titleId }, form);
  let outcome;
  form.onsubmit = (event) => {
    event.preventDefault();
    whileBusy(submit, async () => {
      try {
        outcome = await onSubmit();
        dialog.close();
      } catch (error) {
        problem.replaceChildren(errorNotice(error));
      }
    });
  };
  const leaving = new AbortController();
  if (!required) addEventListener("hashchange", cancel.click.bind(cancel), leaving);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      if (required && outcome === undefined) return dialog.showModal();
      leaving.abort();
      dialog.remove();
      resolve(outcome);
    };
  });
}

/** Asks before something that cannot be undone. */
export async function confirmAction(title, text, action = "Delete") {
  return Boolean(
    await openDialog({
      title,
      body: typeof text === "string" ? h("p", {}, text) : text,
      action,
      danger: true,
    }),
  );
}
