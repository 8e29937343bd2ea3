/** What follows from a sliding puzzle's state, once Python has said what is on its board. */
import type { pages } from "../state/pages";
import type { Board, Path } from "../transport/protocol";
import { command } from "../transport/task.svelte";

/** The way that the blank travels, as a step right and a step down. */
const STEPS: Record<string, number[]> = { L: [-1, 0], R: [1, 0], U: [0, -1], D: [0, 1] };

/** The cell that the blank reaches, unless that is off the board. */
function neighbour({ cells, width }: Board, cell: number, letter: string): number | undefined {
  const [x, y] = [(cell % width) + STEPS[letter][0], Math.floor(cell / width) + STEPS[letter][1]];
  if (x >= 0 && x < width && y >= 0 && y < cells.length / width) return y * width + x;
}

/** The blank's cell at each step. It ends early if a damaged link leads off the board. */
function blankPathOf(board: Board, moves: string): number[] {
  const blankPath = [board.cells.indexOf(0)];
  for (const letter of moves) {
    const next = neighbour(board, blankPath.at(-1)!, letter);
    if (next === undefined) break;
    blankPath.push(next);
  }
  return blankPath;
}

export function game(
  puzzle: "tiles" | "tree",
  page: (typeof pages)[typeof puzzle],
  read: () => (Board & { max_moves?: number }) | undefined,
) {
  const { present, hintedAfter } = $derived(page.state);
  const board = $derived(read());
  const limit = $derived(board?.max_moves ?? Infinity);
  const allowed = $derived(present.moves.slice(0, limit));
  const blankPath = $derived(board ? blankPathOf(board, allowed) : [0]);
  const step = $derived(Math.min(present.step, blankPath.length - 1));
  const made = $derived(allowed.slice(0, step));

  /** For each cell, the cell in which its tile began. */
  const origins = $derived.by(() => {
    const origins = [...(board?.cells.keys() ?? [])];
    for (let at = 0; at < step; at++) {
      const [from, to] = [blankPath[at], blankPath[at + 1]];
      [origins[from], origins[to]] = [origins[to], origins[from]];
    }
    return origins;
  });

  const solving = command(`${puzzle}/solve`, () => [present.board, present.goal, made]);
  /** Hints follow the last answer for as long as the user does. */
  const answer = $derived.by(() => {
    const { answer } = page.state;
    const isForGame = answer?.board === present.board && answer.goal === present.goal;
    return isForGame && answer.moves.startsWith(made) && step >= answer.from ? answer : undefined;
  });

  function withAnswer(use: () => void) {
    // A tree's best answer may end short of the goal, and then a new search is needed.
    if (answer && answer.moves.length > step) return use();
    solving.run({ board: present.board, goal: present.goal, moves: made }, (path: Path) => {
      page.keepAnswer(made, path);
      use();
    });
  }

  /** Slides tiles this way, so that the blank goes the other. */
  function slide(right: number, down: number, count = 1) {
    const [letter] = Object.entries(STEPS).find(([, [x, y]]) => x === -right && y === -down)!;
    const moves = (made + letter.repeat(count)).slice(0, limit);
    if (board && moves !== made && blankPathOf(board, moves).length > moves.length)
      page.slide(moves);
  }

  return {
    page,
    solving,
    slide,
    get board() {
      return board;
    },
    get origins() {
      return origins;
    },
    get made() {
      return made;
    },
    get step() {
      return step;
    },
    get last() {
      return blankPath.length - 1;
    },
    get limit() {
      return limit;
    },
    get playing() {
      return page.state.playing && step < blankPath.length - 1;
    },
    /** Why some of a link's moves are left out, if they are. */
    get cutShort() {
      if (board && blankPath.length <= allowed.length) return "offTheBoard";
      if (allowed !== present.moves) return "pastTheLimit";
    },
    /** How far the goal is, once that has been asked. */
    get distance() {
      return answer && { left: answer.moves.length - step, optimal: answer.optimal };
    },
    get note() {
      return answer?.note;
    },
    /** The cell of the tile to slide next. */
    get hint() {
      const letter = hintedAfter === made && answer?.moves[step];
      return letter && board ? neighbour(board, blankPath[step], letter) : undefined;
    },
    askHint: () => withAnswer(() => page.hint(made)),
    solve: () => withAnswer(() => page.playAnswer(step)),
    /** Slides the tile in a cell, and any between it and the blank. */
    slideFrom(cell: number) {
      const { width } = board!;
      const right = (cell % width) - (blankPath[step] % width);
      const down = Math.floor(cell / width) - Math.floor(blankPath[step] / width);
      const isInLine = (right === 0) !== (down === 0);
      if (isInLine) slide(Math.sign(-right), Math.sign(-down), Math.abs(right + down));
    },
  };
}

export type Game = ReturnType<typeof game>;
