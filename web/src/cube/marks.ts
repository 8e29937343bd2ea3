/** Frames and greys that stay with their stickers as the puzzle turns. */
import type { Marks } from "../transport/protocol";
import { BLANK } from "./colours";
import type { Puzzle } from "./puzzles";

/** As unshuffle/app/steps.py names them: the colour, then the piece's others, sorted. */
function stickerNames({ pieces }: Puzzle, cube: string): string[] {
  const names: string[] = [];
  for (const piece of pieces) {
    for (const sticker of piece) {
      const others = piece.filter((other) => other !== sticker).map((other) => cube[other]);
      names[sticker] = cube[sticker] + others.sort().join("");
    }
  }
  return names;
}

/** The colours to draw, and the stickers to frame. */
export function marked(puzzle: Puzzle, cube: string, { shown, framed = [] }: Partial<Marks> = {}) {
  const names = stickerNames(puzzle, cube);
  return {
    colours: names.map((name, at) => (!shown || shown.includes(name) ? cube[at] : BLANK)).join(""),
    framed: [...names.keys()].filter((at) => framed.includes(names[at])),
  };
}
