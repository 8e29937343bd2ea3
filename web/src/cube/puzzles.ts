/** The puzzles as Python describes them, and what turning does to their stickers. */
import descriptions from "virtual:puzzles";
import type { Description, Turn } from "../transport/description";

export type Puzzle = Description;

export const PUZZLES = descriptions;
/** The puzzle of the finder, of photos, and of a link that names none. */
export const CUBE = PUZZLES["3x3x3"];

export const cubeOfSize = (size: number) => Object.values(PUZZLES).find((it) => it.size === size);
/** Whether it has more layers than the 3x3x3, and so long solutions and small stickers. */
export const isBig = ({ size }: Puzzle) => !!size && size > CUBE.size!;
/** How much smaller than the 3x3x3's its stickers are, for all that is drawn on them. */
export const stickerScale = (puzzle: Puzzle) => (isBig(puzzle) ? CUBE.size! / puzzle.size! : 1);
export const hasCornerPhotos = ({ least_photos, faces }: Puzzle) =>
  least_photos > 0 && least_photos < faces.length;

export const frontOf = (puzzle: Puzzle) => puzzle.painting_order[0];
export const hasCentres = (puzzle: Puzzle) => !puzzle.reference_piece.corner;
export const isCentre = (puzzle: Puzzle, sticker: number) =>
  puzzle.faces[puzzle.stickers[sticker].face].centre === sticker;
export const usesSavedScheme = (puzzle: Puzzle) => Object.keys(puzzle.schemes).length > 0;

/** The letters of the moves that have a key: those that are written as one capital. */
export const keysOf = ({ moves }: Puzzle) =>
  Object.keys(moves).filter((name) => /^[A-Z]$/.test(name) && moves[name].part !== "slice");

export const reversed = (turn: Turn): Turn => ({ ...turn, steps: -turn.steps });

const permuted = (colours: string, sources: number[]) =>
  sources.map((source) => colours[source]).join("");

export function turned({ axes, order }: Puzzle, colours: string, { axis, layers, steps }: Turn) {
  const once = layers.map((layer) => axes[axis].sources[layer]);
  return Array((steps + order) % order)
    .fill(once)
    .flat()
    .reduce(permuted, colours);
}

/** The stickers after the move of this name. */
export const moved = (puzzle: Puzzle, colours: string, name: string) =>
  turned(puzzle, colours, puzzle.moves[name]);

/** What turns when a layer is pushed: that layer, or a corner with its tip. */
export function layersWith({ moves }: Puzzle, axis: number, layer: number): number[] {
  const named = Object.values(moves).filter(
    ({ part, ...move }) =>
      move.axis === axis && part !== "whole" && part !== "wide" && move.layers.includes(layer),
  );
  return named.length ? best(named, ({ layers }) => -layers.length).layers : [layer];
}

/** Every turn that one gesture can make. */
export const gestureTurns = (puzzle: Puzzle): Turn[] =>
  puzzle.axes.flatMap(({ sources }, axis) =>
    sources.flatMap((_, layer) =>
      [1, -1, 2].map((steps) => ({ axis, layers: layersWith(puzzle, axis, layer), steps })),
    ),
  );

/** The first of `choices` that scores highest. */
export const best = <T>(choices: T[], score: (choice: T) => number): T =>
  choices.reduce((kept, choice) => (score(choice) > score(kept) ? choice : kept));
