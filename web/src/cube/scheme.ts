/** Everything that changes the colour scheme that the browser has saved. */
import { pages } from "../state/pages";
import { choose, settings } from "../state/settings.svelte";
import { centresOf } from "./colours";
import { hasCentres, PUZZLES, usesSavedScheme, type Puzzle } from "./puzzles";

const page = pages.cube;

/** The scheme that colours a scramble, and the centres of a new painting. */
export const schemeFor = (puzzle: Puzzle) =>
  usesSavedScheme(puzzle) ? settings().scheme : puzzle.scheme;

export function chooseScheme(scheme: string) {
  page.applyScheme({ from: settings().scheme, to: scheme });
  choose({ scheme });
}

/** A legal copy of the user's own cube gives its centres, once: a later choice is not overruled. */
export function confirmLegal() {
  const { cube, copiedBy, isKnownLegal } = page.state.present;
  const puzzle = PUZZLES[page.state.present.puzzle];
  const tellsScheme = hasCentres(puzzle) && usesSavedScheme(puzzle);
  if (copiedBy && !isKnownLegal && tellsScheme) choose({ scheme: centresOf(puzzle, cube) });
  page.confirmLegal();
}

/** Undo also takes back the step's choice of scheme, unless another has been saved since. */
export function undoWithScheme() {
  const { schemeChange } = page.state.present;
  if (schemeChange?.to === settings().scheme) choose({ scheme: schemeChange.from });
  page.undo();
}
