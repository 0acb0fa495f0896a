// The page that plays by itself. `engine/web_page.py` joins this and a type's script into one file.

import { fill, pageHeader } from "../lib/dom.js";
import { phrases, say } from "../lib/phrases.js";
import { stored } from "./service.js";

export async function play(player) {
  const { puzzle } = stored;
  Object.assign(phrases, stored.phrases);
  const game = await player(puzzle, new AbortController().signal);
  const root = document.querySelector("main");
  const byline = [puzzle.author && say("by {author}", puzzle), puzzle.copyright].filter(Boolean);
  fill(root, pageHeader(document.title, byline.join(" · ") || null), game.element);
  // In a frame, it must not take the keyboard from the page round it.
  root.inert = parent !== window;
  game.start?.();
  root.inert = false;
}
