/** A page's state: one immutable value, which only its named actions replace. */
import { untrack } from "svelte";
import { freshPlace, type Page, type Places } from "./links";

/** How a page's state and its address follow from each other. */
export interface Routing<P extends Page, State> {
  /** The state of a link that has just been opened. */
  opened(place: Places[P]): State;
  /** The state after Back, Forward or a reload has led to one of its own addresses. */
  revisited(state: State, place: Places[P]): State;
  placeOf(state: State): Places[P];
}

type Actions<State> = Record<string, (state: State, ...values: never[]) => State>;
type Bound<A> = {
  [Name in keyof A]: A[Name] extends (state: never, ...values: infer Values) => unknown
    ? (...values: Values) => void
    : never;
};

export function store<P extends Page, State, A extends Actions<State>>(
  page: P,
  { opened, revisited, placeOf }: Routing<P, State>,
  actions: A,
) {
  let state = $state.raw(opened(freshPlace(page)));

  const bind =
    (action: Actions<State>[string]) =>
    (...values: never[]) =>
      untrack(() => void (state = action(state, ...values)));
  const bound = Object.entries(actions).map(([name, action]) => [name, bind(action)]);

  return {
    ...(Object.fromEntries(bound) as Bound<A>),
    get state() {
      return state;
    },
    get place() {
      return placeOf(state);
    },
    /** Goes to a place, with the state that the page had there if that was saved. */
    arrive(place: Places[P] | undefined, saved?: State) {
      place ??= saved ? placeOf(saved) : freshPlace(page);
      state = saved ? revisited(saved, place) : opened(place);
    },
  };
}
