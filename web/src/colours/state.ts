/** The state of the page that compares every colour, and everything that can change it. */
import { freshPlace, type Places } from "../state/links";
import type { Routing } from "../state/store.svelte";
import { changed, undone, type Undoable } from "../state/undo";
import type { Text } from "../transport/protocol";

type Place = Places["colours"];

/** `cube` is empty until one is given. `note` says how else its text may have been meant. */
export type Given = Pick<Place, "cube" | "scramble" | "hold"> & { note?: Text };

export type State = Undoable<Given> & {
  screen: string;
  typed: string;
  /** The answer that was played last. It has its own cube, so Back and Forward keep `present`. */
  followed: Place;
  playing: boolean;
};

const givenIn = ({ cube, scramble, hold }: Given): Given => ({ cube, scramble, hold });

const go = (state: State, screen: string): State => ({ ...state, screen, playing: false });

export const routing: Routing<"colours", State> = {
  placeOf: ({ screen, present, followed }) =>
    screen === "follow" ? followed : { ...freshPlace("colours"), ...givenIn(present) },

  opened(place) {
    const screen = place.cube ? place.screen : "table";
    return {
      present: givenIn(place),
      past: [],
      screen,
      typed: "",
      followed: place,
      playing: false,
    };
  },

  revisited(state, place) {
    const isSame = (["cube", "goal", "moves"] as const).every(
      (field) => place[field] === state.followed[field],
    );
    const followed = place.screen === "follow" && !isSame ? place : state.followed;
    return { ...go(state, place.screen), followed };
  },
};

export const actions = {
  go,
  undo: (state: State) => undone(state),

  type: (state: State, typed: string): State => ({ ...state, typed }),

  enter: (state: State, given: Given) => changed(state, { ...givenIn(given), note: given.note }),

  play: (state: State, goal: string, moves: string): State => ({
    ...go(state, "follow"),
    followed: { screen: "follow", ...givenIn(state.present), goal, moves, step: 0 },
  }),

  stepTo: (state: State, step: number, playing: boolean): State => ({
    ...state,
    followed: { ...state.followed, step },
    playing,
  }),
};
