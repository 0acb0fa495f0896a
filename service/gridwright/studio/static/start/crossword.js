// Start's choices for a crossword, and the request that they give.

import { api } from "../lib/api.js";
import { languageName } from "../lib/choices.js";
import { given } from "../lib/form.js";
import { jobFields } from "../lib/schema.js";

const SIZES = [
  [5, "Mini, 5×5"],
  [7, "Short, 7×7"],
  [9, "Small, 9×9"],
  [11, "Midi, 11×11"],
  [15, "Daily, 15×15"],
];
const SMALLEST_OF_ANY_KIND = 9;
const SOLVERS = [
  ["", "Anyone"],
  ["children", "Children, 7 to 10"],
  ["easy", "Beginners"],
  ["hard", "Experts"],
];

export async function crosswordChoices(fields, draft, signal) {
  const [schema, { items }] = await Promise.all([
    jobFields("crossword"),
    api.get("/topics", { signal }),
  ]);
  const languages = [...new Set(items.map(({ language }) => language))];
  const languageField = fields.choice(
    "language",
    "Language",
    languages.map((tag) => [tag, languageName(tag)]),
  );

  function topicsOfLanguage() {
    const own = items.filter(({ language }) => language === draft.language);
    return fields.choice("topic", "Topic", [["", "Any"], ...own.map((t) => [t.name, t.title])]);
  }

  let topicField = topicsOfLanguage();
  languageField.addEventListener("input", () => {
    const earlier = topicField;
    earlier.replaceWith((topicField = topicsOfLanguage()));
  });
  return [
    fields.choice("size", "Size", SIZES),
    fields.choice("solvers", "For", SOLVERS),
    languageField,
    topicField,
    fields.choice("style", "Style", [["", "The usual"], ...schema.style.choices]),
    fields.text("theme", "Theme words", { placeholder: "Optional: planet, black hole" }),
    fields.text("title", "Title", { placeholder: "Optional" }),
  ];
}

export function crosswordRequest(draft, languages) {
  const { size, solvers, language, topic, style, theme, title } = draft;
  const words = theme.split(",").filter((word) => word.trim());
  const isForChildren = solvers === "children";
  const isDaily = size === 15 && language === "en" && ["", "american"].includes(style);
  // The hardest dailies go without a theme, to leave room for stacks of long words.
  const isPlain = !words.length && !topic && !isForChildren && solvers !== "hard";
  const isUsual = !style && !words.length && size >= SMALLEST_OF_ANY_KIND;
  return given({
    kind: isUsual ? languages[language].kind : null,
    size,
    language,
    topic,
    style,
    title,
    theme: words.length ? words : null,
    auto_theme: (isDaily && isPlain) || null,
    [isForChildren ? "audience" : "clue_difficulty"]: solvers,
  });
}
