/** The state of the Train page, and everything that can change it. The history is kept apart. */
import type { Routing } from "../state/store.svelte";

/** A scramble, and the colours of the solved cube that it starts from. */
export type Drawn = { scramble: string; hold: string };
type Choice = { drill: string; length: number; top: string };

export type State = Choice & {
  screen: string;
  /** For each set, its chosen cases as a link holds them. */
  chosen: Record<string, string>;
  /** The scramble that waits to be timed. */
  current?: Drawn;
  /** The one whose answer was opened last. */
  answered?: Drawn;
  /** Whether the stage shows the scrambled cube, which gives the case away. */
  showsCase: boolean;
  step: number;
  playing: boolean;
};

export const routing: Routing<"train", State> = {
  placeOf({ screen, drill, chosen, length, top, current, answered, step }) {
    const { scramble = "", hold = "" } = { drill: current, answer: answered }[screen] ?? {};
    const choice = { drill, cases: chosen[drill] ?? "", length, top };
    return { screen, ...choice, scramble, hold, step: screen === "answer" ? step : 0 };
  },

  opened({ screen, drill, cases, length, top, scramble, hold, step }) {
    const drawn = scramble ? { scramble, hold: hold || "WRGYOB" } : undefined;
    const shown = screen === "answer" ? { answered: drawn } : { current: drawn };
    const choice = { drill, chosen: { [drill]: cases }, length, top };
    if (screen === "answer" && !drawn) screen = "drill";
    return { screen, ...choice, ...shown, step, showsCase: false, playing: false };
  },

  /** Back never brings back a scramble that was timed, but Forward does bring back its answer. */
  revisited(state, place) {
    if (place.screen !== "answer") return go(state, place.screen);
    const linked = routing.opened(place);
    if (place.drill !== state.drill)
      return { ...linked, chosen: { ...linked.chosen, ...state.chosen } };
    if (place.scramble === state.answered?.scramble) return go(state, "answer");
    return { ...go(state, linked.screen), answered: linked.answered, step: place.step };
  },
};

const go = (state: State, screen: string): State => ({ ...state, screen, playing: false });

export const actions = {
  go,

  choose: (state: State, choice: Partial<Choice>): State => ({
    ...state,
    ...choice,
    current: undefined,
    answered: undefined,
  }),

  chooseCases: (state: State, cases: string): State => ({
    ...state,
    chosen: { ...state.chosen, [state.drill]: cases },
    current: undefined,
  }),

  /** With none, the page draws another. */
  setScramble: (state: State, current?: Drawn): State => ({ ...state, current }),

  showCase: (state: State, showsCase: boolean): State => ({ ...state, showsCase }),

  answer: (state: State, { scramble, hold }: Drawn): State => ({
    ...go(state, "answer"),
    answered: { scramble, hold },
    step: 0,
  }),

  stepTo: (state: State, step: number, playing: boolean): State => ({ ...state, step, playing }),
};
