/** The state of the finder's page, and everything that can change it. */
import { painted } from "../cube/colours";
import { onlyDifference } from "../cube/painting";
import { isStickers, SUNE, type Places } from "../state/links";
import type { Routing } from "../state/store.svelte";
import { amended, changed, undone, type Undoable } from "../state/undo";

type Place = Places["finder"];
export type Question = Omit<Place, "screen" | "moves" | "step">;
export type Side = "cube" | "goal";
type Stroke = [sticker: number, colour: string];

/** `strokes` were painted on a named goal, and wait for Python to say what its stickers are. */
export type State = Undoable<Question & { strokes: Stroke[] }> & {
  screen: string;
  side: Side;
  /** The sticker that the next colour goes on. */
  cursor?: number;
  /** Whether the layers are locked. Until a case is given or the padlock pressed, it is unset. */
  isLocked?: boolean;
  typed: string;
  /** Whether the typed moves solve the case, or make it. */
  typedSolves: boolean;
  /** The question whose answers are shown. So Back and Forward never change `present`. */
  asked: Question;
  /** The answer that was played last. */
  moves: string;
  step: number;
  playing: boolean;
};

function questionOf({ cube, goal, turns, metric, auf, most }: Question): Question {
  return { cube, goal, turns, metric, auf, most };
}

export const withStrokes = (stickers: string, strokes: Stroke[]) =>
  strokes.reduce((cube, stroke) => painted(cube, ...stroke), stickers);

export const routing: Routing<"finder", State> = {
  placeOf({ screen, present, asked, moves, step }) {
    const played = screen === "follow" ? { moves, step } : { moves: "", step: 0 };
    return { screen, ...questionOf(screen === "ask" ? present : asked), ...played };
  },

  opened(place) {
    const { screen, moves, step } = place;
    const asked = questionOf(place);
    const rest = { side: "cube", typed: "", typedSolves: true, playing: false } as const;
    const present = { ...asked, strokes: [] };
    const isLocked = place.cube !== SUNE || isStickers(place.goal) || undefined;
    return { present, past: [], screen, asked, moves, step, isLocked, ...rest };
  },

  revisited(state, place) {
    if (place.screen === "ask") return go(state, "ask");
    const shown = go(ask(state, questionOf(place)), place.screen);
    const isOther = place.screen === "follow" && place.moves !== shown.moves;
    return isOther ? { ...shown, moves: place.moves, step: place.step } : shown;
  },
};

function go(state: State, screen: string): State {
  return { ...state, screen, side: "cube", cursor: undefined, playing: false };
}

function ask(state: State, asked: Question): State {
  const isSame = JSON.stringify(asked) === JSON.stringify(state.asked);
  return isSame ? state : { ...state, asked, moves: "", step: 0 };
}

export const actions = {
  go,

  /** The cursor returns to a sticker whose painting is undone. */
  undo(state: State): State {
    const before = undone(state);
    const [now, then] = [state, before].map(({ present }) => present[state.side]);
    if (state.cursor === undefined || !isStickers(now) || !isStickers(then)) return before;
    return { ...before, cursor: onlyDifference(now, then) ?? state.cursor };
  },

  lock: (state: State, isLocked: boolean): State => ({ ...state, isLocked }),

  show: (state: State, side: Side): State => ({ ...state, side }),

  moveCursor: (state: State, cursor?: number): State => ({ ...state, cursor }),

  type: (state: State, typed: string, typedSolves: boolean): State => ({
    ...state,
    typed,
    typedSolves,
  }),

  /** Sets the start or the goal, and shows it. A goal may be a name. */
  setSide(state: State, side: Side, to: string): State {
    const fields = side === "cube" ? { cube: to } : { goal: to, strokes: [] };
    return { ...changed(state, fields), side };
  },

  enterCase: (state: State, cube: string): State => ({
    ...changed(state, { cube }),
    side: "cube",
    isLocked: true,
  }),

  paint(state: State, sticker: number, colour: string): State {
    const { side, present } = state;
    const after = isStickers(present[side])
      ? changed(state, { [side]: painted(present[side], sticker, colour) })
      : changed(state, { strokes: [...present.strokes, [sticker, colour]] });
    return { ...after, isLocked: true };
  },

  /** Turns a named goal into its stickers, with what was painted on it. */
  applyStrokes: (state: State, stickers: string) =>
    amended(state, { goal: withStrokes(stickers, state.present.strokes), strokes: [] }),

  /** Strokes on a goal that can't be painted leave nothing behind, not even a step for Undo. */
  dropStrokes(state: State): State {
    const steps = [...state.past, state.present]
      .map((each) => (each.goal === state.present.goal ? { ...each, strokes: [] } : each))
      .filter((each, at, all) => JSON.stringify(each) !== JSON.stringify(all[at - 1]));
    return { ...state, present: steps.at(-1)!, past: steps.slice(0, -1) };
  },

  setOptions: (state: State, options: Partial<Omit<Question, Side>>) => changed(state, options),

  find: (state: State) => go(ask(state, questionOf(state.present)), "answers"),

  play: (state: State, moves: string): State => ({ ...go(state, "follow"), moves, step: 0 }),

  stepTo: (state: State, step: number, playing: boolean): State => ({ ...state, step, playing }),
};
