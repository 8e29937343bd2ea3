/** The state of the Learn page, and everything that can change it. */
import { freshPlace, type Places } from "../state/links";
import type { Routing } from "../state/store.svelte";
import { changed, undone, type Undoable } from "../state/undo";

type Place = Places["learn"];

/** The cube being practised on, and its colour scheme. It is empty until its case is turned. */
type Practised = Pick<Place, "cube" | "hold">;

export const HINT_PARTS = ["look", "hold", "do"] as const;

export type State = Undoable<Practised> &
  Omit<Place, keyof Practised> & {
    playing: boolean;
    /** The cube that it was asked for, and how many of its parts are shown. */
    hint?: { cube: string; parts: number };
  };

/** The screens that show one case, and those that show one lesson. */
const OF_A_CASE = ["setup", "practice"];
const OF_A_LESSON = ["idea", "example", "real", ...OF_A_CASE];

const UNTURNED = { present: { cube: "", hold: "" }, past: [], hint: undefined };

export const newSeed = () => 1 + Math.floor(Math.random() * 999_999);

function placeOf({ screen, lesson, hand, example, seed, on, step, present }: State): Place {
  return { screen, lesson, hand, example, seed, on, step, ...present };
}

function opened({ cube, hold, ...rest }: Place): State {
  const on = rest.on === "own" && !cube ? "screen" : rest.on;
  return { ...rest, ...UNTURNED, on, present: { cube, hold }, playing: false };
}

export const routing: Routing<"learn", State> = {
  placeOf,
  opened,

  /** The work on a case outlasts a look at another screen. Any other case comes from its link. */
  revisited(state, place) {
    const isOtherLesson = place.lesson !== state.lesson && OF_A_LESSON.includes(place.screen);
    const isOtherCase = place.seed !== state.seed && OF_A_CASE.includes(place.screen);
    if (isOtherLesson || isOtherCase) return { ...opened(place), hand: state.hand };
    const step = place.screen === state.screen ? state.step : place.step;
    return { ...go(state, place.screen), step };
  },
};

const go = (state: State, screen: string): State => ({ ...state, screen, step: 0, playing: false });

/** On a real cube, a case is first set up. */
const newCase = (state: State, seed: number, on: string): State =>
  go({ ...state, ...UNTURNED, seed, on }, on === "cube" ? "setup" : "practice");

export const actions = {
  go,
  newCase,

  /** A lesson that is open already keeps its practice. */
  openLesson(state: State, lesson: string): State {
    if (lesson === state.lesson) return go(state, "idea");
    return { ...opened({ ...freshPlace("learn"), screen: "idea", lesson }), hand: state.hand };
  },

  /** The user's own cube has come through a stage by its hints, so it is still known. */
  carryOn: (state: State, lesson: string): State =>
    go({ ...state, lesson, example: 0, past: [], hint: undefined }, "idea"),

  practise: (state: State, seed: number): State =>
    state.seed ? go(state, "practice") : newCase(state, seed, "screen"),

  /** With a copy of the user's cube, at the lesson that it has reached. */
  resume: (state: State, seed: number, lesson: string, present: Practised): State => ({
    ...newCase(state, seed, "own"),
    lesson,
    present,
  }),

  showExample: (state: State, example: number) => go({ ...state, example }, "example"),

  chooseHand: (state: State, hand: string): State => ({ ...state, hand, hint: undefined }),

  stepTo: (state: State, step: number, playing: boolean): State => ({ ...state, step, playing }),

  turn: (state: State, present: Practised) => changed(state, present),

  undo: (state: State) => undone(state),

  askForHint: (state: State, cube: string): State => ({ ...state, hint: { cube, parts: 1 } }),

  revealMore: ({ hint, ...state }: State): State => ({
    ...state,
    hint: hint && { ...hint, parts: Math.min(hint.parts + 1, HINT_PARTS.length) },
  }),
};
