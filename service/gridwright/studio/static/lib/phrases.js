// What a solver reads. The studio is in English; a page that plays by itself brings translations.

/** By their English, as in `engine/web_page.toml`. */
export const phrases = {};

/** `{name}` in the text stands for `values.name`. */
export function say(text, values = {}) {
  return (phrases[text] ?? text).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function sayCounted(count, one, many, values = {}) {
  return say(count === 1 ? one : many, { count, ...values });
}
