/** Where the painting cursor goes. The cursor is the sticker that the next colour goes on. */
import { BLANK } from "./colours";
import { frontOf, type Puzzle } from "./puzzles";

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
