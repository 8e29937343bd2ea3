/**
 * A sliding board in play. Its moves are one line, the user's own and then any solution, with
 * `step` as the present. So Previous is undo, and a slide by hand replaces all that came after.
 */
import { untrack } from "svelte";
import type { Board, Path } from "../transport/protocol";
import { task } from "../transport/task.svelte";

type Place = { board: string; moves: string; step: number; goal?: string };

/** The way that the blank travels, as a step right and a step down. */
const STEPS: Record<string, number[]> = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };

/** The cell that the blank reaches, unless that is off the board. */
function beside({ cells, width }: Board, cell: number, letter: string): number | undefined {
  const [x, y] = [(cell % width) + STEPS[letter][0], Math.floor(cell / width) + STEPS[letter][1]];
  if (x >= 0 && x < width && y >= 0 && y < cells.length / width) return y * width + x;
}

/** The blank's cell at each step. It ends early if a damaged link leads off the board. */
function trailOf(board: Board, moves: string): number[] {
  const trail = [board.cells.indexOf(0)];
  for (const letter of moves) {
    const next = beside(board, trail.at(-1)!, letter);
    if (next === undefined) break;
    trail.push(next);
  }
  return trail;
}

export function game(puzzle: "tiles" | "tree", place: Place, read: () => Board | undefined) {
  // A link may spell its board in any way that Python reads.
  $effect(() => {
    const spelt = read()?.board;
    if (spelt) untrack(() => (place.board = spelt));
  });
  const board = $derived(read()?.board === place.board ? read() : undefined);
  const trail = $derived(board ? trailOf(board, place.moves) : [0]);
  const step = $derived(Math.min(place.step, trail.length - 1));
  const made = $derived(place.moves.slice(0, step));

  /** For each cell, the cell in which its tile began. */
  const origins = $derived.by(() => {
    const origins = [...(board?.cells.keys() ?? [])];
    for (let at = 0; at < step; at++) {
      const [from, to] = [trail[at], trail[at + 1]];
      [origins[from], origins[to]] = [origins[to], origins[from]];
    }
    return origins;
  });

  const solving = task(`${puzzle}/solve`, () => [place.board, place.goal, made]);
  /** The last answer, from the very start. Hints follow it for as long as the user does. */
  let known = $state.raw<Path & { about: string; from: number }>();
  let hintAt = $state<string>();
  const about = $derived(`${place.board} ${place.goal}`);
  const answer = $derived(
    known?.about === about && known.moves.startsWith(made) && step >= known.from
      ? known
      : undefined,
  );

  async function findAnswer() {
    if (answer) return answer;
    const path = await solving.run({ board: place.board, goal: place.goal!, moves: made });
    if (path) return (known = { ...path, about, moves: made + path.moves, from: step });
  }

  function slide(letters: string) {
    const moves = made + letters;
    if (!board || trailOf(board, moves).length <= moves.length) return;
    if (!place.moves.startsWith(moves)) place.moves = moves;
    place.step = moves.length;
  }

  return {
    solving,
    get board() {
      return board;
    },
    get origins() {
      return origins;
    },
    get made() {
      return made;
    },
    get last() {
      return trail.length - 1;
    },
    get leavesBoard() {
      return !!board && trail.length <= place.moves.length;
    },
    get step() {
      return step;
    },
    set step(to) {
      place.step = to;
    },
    /** How far the goal is, once that has been asked. */
    get outlook() {
      return answer && { left: answer.moves.length - step, optimal: answer.optimal };
    },
    get note() {
      return answer?.note;
    },
    /** The cell of the tile to slide next. */
    get hint() {
      const letter = hintAt === about + made && answer?.moves[step];
      return letter && board ? beside(board, trail[step], letter) : undefined;
    },
    async askHint() {
      if (await findAnswer()) hintAt = about + made;
    },
    async solve() {
      const found = await findAnswer();
      if (found) place.moves = found.moves;
      return !!found;
    },
    begin(next?: Board) {
      if (next) Object.assign(place, { board: next.board, moves: "", step: 0 });
    },
    /** Slides the tile in a cell, and any between it and the blank. */
    push(cell: number) {
      const { width } = board!;
      const right = (cell % width) - (trail[step] % width);
      const down = Math.floor(cell / width) - Math.floor(trail[step] / width);
      const isInLine = (right === 0) !== (down === 0);
      if (isInLine) this.shove(Math.sign(-right), Math.sign(-down), Math.abs(right + down));
    },
    /** Slides tiles this way, so that the blank goes the other. */
    shove(right: number, down: number, count = 1) {
      const [letter] = Object.entries(STEPS).find(([, [x, y]]) => x === -right && y === -down)!;
      slide(letter.repeat(count));
    },
  };
}

export type Game = ReturnType<typeof game>;
