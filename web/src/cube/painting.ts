/** Where the painting cursor goes. The cursor is the sticker that the next colour goes on. */
import type { Verdict } from "../transport/protocol";
import { BLANK } from "./colours";
import { isBig, frontOf, type Puzzle } from "./puzzles";

const inOrder = ({ painting_order, faces }: Puzzle) =>
  painting_order.flatMap((face) => faces[face].stickers);

/** The next unpainted sticker, going round to the beginning; without `after`, the first. */
export function nextBlank(puzzle: Puzzle, cube: string, after = -1) {
  const order = inOrder(puzzle);
  const from = order.indexOf(after) + 1;
  return [...order.slice(from), ...order.slice(0, from)].find((sticker) => cube[sticker] === BLANK);
}

/** The face to look at: the cursor's, or else the front. */
export const faceAt = (puzzle: Puzzle, cursor?: number) =>
  cursor === undefined ? frontOf(puzzle) : puzzle.stickers[cursor].face;

/** The one sticker in which two states of a puzzle differ, if there is just one. */
export function onlyDifference(cube: string, other: string) {
  const differences = [...Array(cube.length).keys()].filter((at) => cube[at] !== other[at]);
  return differences.length === 1 ? differences[0] : undefined;
}

const MOST_FROM_A_SLIP = 4;
/** Not all: a turned face's corners may suggest a wrong scheme, which puts blame elsewhere. */
const LEAST_SHARE = 0.7;

/** A big cube's face that seems copied the wrong way up: no colour is short, and many pieces break. */
export function turnedFace(puzzle: Puzzle, { cube, problems, corrections }: Verdict) {
  const faults = problems.filter(({ stickers }) => stickers.length);
  if (!isBig(puzzle) || corrections.length || faults.length <= MOST_FROM_A_SLIP) return;
  if ([...puzzle.colours].some((colour) => cube.split(colour).length - 1 !== puzzle.size! ** 2))
    return;
  const counts = puzzle.faces.map(
    (face) =>
      faults.filter(({ stickers }) => stickers.some((at) => face.stickers.includes(at))).length,
  );
  const most = Math.max(...counts);
  const leaders = puzzle.faces.filter((_, at) => counts[at] === most);
  return leaders.length === 1 && most >= LEAST_SHARE * faults.length ? leaders[0] : undefined;
}
