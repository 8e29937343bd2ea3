/** The state of the Review page, and everything that can change it. */
import type { Places } from "../state/links";
import type { Routing } from "../state/store.svelte";

export type Solve = { scramble: string; solution: string };

export type State = {
  screen: string;
  /** What the fields hold. */
  typed: Solve;
  /** The solve that is reviewed. So Back and Forward never change `typed`. */
  asked: Solve;
  method: string;
  /** What was played last: a stage from 1 or the whole solve, and a better way from 1 or the user's. */
  stage: number;
  way: number;
  step: number;
  playing: boolean;
};

const NOTHING_PLAYED = { stage: 0, way: 0, step: 0 };

export const isSame = (one: Solve, other: Solve) =>
  one.scramble === other.scramble && one.solution === other.solution;

export const routing: Routing<"review", State> = {
  placeOf({ screen, typed, asked, method, stage, way, step }) {
    const played = screen === "follow" ? { stage, way, step } : NOTHING_PLAYED;
    return { screen, ...(screen === "ask" ? typed : asked), method, ...played };
  },

  opened({ scramble, solution, ...rest }: Places["review"]) {
    const solve = { scramble, solution };
    return { ...rest, typed: solve, asked: solve, playing: false };
  },

  revisited(state, { screen, scramble, solution, method, stage, way, step }) {
    if (screen === "ask") return go(state, "ask");
    const shown = go(setMethod(review(state, { scramble, solution }), method), screen);
    const isOther = screen === "follow" && (stage !== shown.stage || way !== shown.way);
    return isOther ? { ...shown, stage, way, step } : shown;
  },
};

const go = (state: State, screen: string): State => ({ ...state, screen, playing: false });

function review(state: State, { scramble, solution }: Solve): State {
  const asked = { scramble, solution };
  return go(isSame(asked, state.asked) ? state : { ...state, asked, ...NOTHING_PLAYED }, "stages");
}

const setMethod = (state: State, method: string): State =>
  method === state.method ? state : { ...state, method, ...NOTHING_PLAYED };

export const actions = {
  go,
  review,
  setMethod,

  /** A method that was chosen for one solve is not forced on the next that is given. */
  reviewNew: (state: State, solve: Solve): State =>
    review(isSame(solve, state.asked) ? state : setMethod(state, "auto"), solve),

  type: (state: State, fields: Partial<Solve>): State => ({
    ...state,
    typed: { ...state.typed, ...fields },
  }),

  play: (state: State, stage: number, way: number): State => ({
    ...go(state, "follow"),
    stage,
    way,
    step: 0,
  }),

  stepTo: (state: State, step: number, playing: boolean): State => ({ ...state, step, playing }),
};
