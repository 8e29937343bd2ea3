/** Undo, for a page's state: `present` is what the user has entered, and `past` what it was. */
export type Undoable<T> = { present: T; past: T[] };

const MOST_UNDOS = 1000;

/** The state after a change that Undo takes back. */
export function changed<S extends Undoable<object>>(state: S, fields: Partial<S["present"]>): S {
  const after = amended(state, fields);
  if (JSON.stringify(after.present) === JSON.stringify(state.present)) return state;
  return { ...after, past: [...state.past.slice(1 - MOST_UNDOS), state.present] };
}

/** The state after a change that is no step of its own for Undo. */
export function amended<S extends Undoable<object>>(state: S, fields: Partial<S["present"]>): S {
  return { ...state, present: { ...state.present, ...fields } };
}

export function undone<S extends Undoable<object>>(state: S): S {
  return { ...state, present: state.past.at(-1) ?? state.present, past: state.past.slice(0, -1) };
}
