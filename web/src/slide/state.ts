/**
 * The state of a sliding puzzle's page, and everything that can change it.
 *
 * A game's moves are one line, the user's own and then any solution, with `step` as the present.
 * So Previous takes a move back, and a slide by hand replaces all that came after.
 */
import type { Places } from "../state/links";
import { amended, changed, undone, type Undoable } from "../state/undo";
import type { Path } from "../transport/protocol";

/** Only tiles have a goal. */
type Place = Places["tree"] & { goal?: string };

/** `isShuffled` says that the page made the board, and so may make another to suit the goal. */
export type State = Undoable<Required<Place> & { isShuffled: boolean }> & {
  playing: boolean;
  typed: string;
  /** The last solution. Its `moves` begin with the `from` moves that were made before the search. */
  answer?: Path & { board: string; goal: string; from: number };
  /** The moves that had been made when a hint was asked for. */
  hintedAfter?: string;
  /** Whether the last change was a slide by hand. A run of them is one step for Undo. */
  isSliding?: boolean;
};

export const routing = {
  placeOf: ({ present: { board, goal, moves, step } }: State) => ({ board, goal, moves, step }),

  opened: (place: Place): State => ({
    present: { goal: "", ...place, isShuffled: false },
    past: [],
    playing: false,
    typed: "",
  }),

  revisited: paused,
};

function paused(state: State): State {
  return { ...state, playing: false, hintedAfter: undefined, isSliding: false };
}

const newGame = (board: string, isShuffled: boolean) => ({ board, moves: "", step: 0, isShuffled });

export const actions = {
  undo: (state: State) => paused(undone(state)),

  type: (state: State, typed: string): State => ({ ...state, typed }),

  begin: (state: State, board: string, isShuffled: boolean) =>
    paused((state.present.board ? changed : amended)(state, newGame(board, isShuffled))),

  /** A shuffle that the page needs and the user didn't ask for is no step for Undo. */
  autoShuffle: (state: State, board: string) => paused(amended(state, newGame(board, true))),

  /** Replaces a link's text for the board, which may be any that Python reads, by the standard one. */
  normalise: (state: State, board: string) => amended(state, { board }),

  chooseGoal: (state: State, goal: string) =>
    paused((state.present.board ? changed : amended)(state, { goal })),

  /** `made` are all the moves up to and with this slide. */
  slide(state: State, made: string): State {
    const moves = state.present.moves.startsWith(made) ? state.present.moves : made;
    const after = (state.isSliding ? amended : changed)(state, { moves, step: made.length });
    return { ...paused(after), isSliding: true };
  },

  keepAnswer(state: State, made: string, path: Path): State {
    const { board, goal } = state.present;
    const answer = { ...path, board, goal, moves: made + path.moves, from: made.length };
    return { ...state, answer };
  },

  hint: (state: State, hintedAfter: string): State => ({ ...state, hintedAfter }),

  playAnswer: (state: State, step: number): State => ({
    ...changed(state, { moves: state.answer!.moves, step }),
    playing: true,
    isSliding: false,
  }),

  stepTo: (state: State, step: number, playing: boolean): State => ({
    ...amended(state, { step }),
    playing,
    isSliding: false,
  }),
};
