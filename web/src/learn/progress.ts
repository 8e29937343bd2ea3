/** How far a cube has come along the moves of a hint. */
import { moved, type Puzzle } from "../cube/puzzles";

/** `made` moves are behind it, and `next` is to come. Nothing, if the cube has gone another way. */
export function progressOf(puzzle: Puzzle, start: string, moves: string[], cube: string) {
  const after = (before: string, move: string) => moved(puzzle, before, move);
  let before = start;
  for (const [made, move] of moves.entries()) {
    // A half turn may be made as two quarters, either way round.
    const quarters = move.endsWith("2") ? [move[0], `${move[0]}'`] : [];
    const next = before === cube ? move : quarters.find((half) => after(before, half) === cube);
    if (next) return { made, next };
    before = after(before, move);
  }
  return before === cube ? { made: moves.length, next: undefined } : undefined;
}
