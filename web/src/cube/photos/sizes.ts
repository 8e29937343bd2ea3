/** A cube's size is found in each photo alone, and then the photos are brought to agree. */
import { CUBE, cubeOfSize, hasCornerPhotos, type Puzzle } from "../puzzles";

/**
 * Which photos to search again for a cube of the size that most show. `sizes` are their own, with 0
 * for no cube. A first search tries hardest for a 3x3x3, so among those a second finds no more.
 */
export function needsSecondSearch(sizes: number[], agreed: number): boolean[] {
  const areAllUsual = [agreed, ...sizes].every((size) => !size || size === CUBE.size);
  return sizes.map((size) => !!agreed && size !== agreed && !areAllUsual);
}

/** The size that was chosen on the first screen, unless that may be only the default. */
const chosenSize = (chosen: Puzzle) => (chosen.has_photos && chosen !== CUBE ? chosen.size : null);

/** For a grid that the user places. One photo alone may be misread, so a choice outweighs it. */
export const sizeOfGrid = (chosen: Puzzle, read: number, photos: number) =>
  (photos > 1 ? read || chosenSize(chosen) : chosenSize(chosen) || read) || CUBE.size!;

export const sizeForCamera = (chosen: Puzzle) =>
  hasCornerPhotos(chosen) ? chosenSize(chosen) : null;

/** The cube to draw: of the size that was read, or until then the chosen one. */
export const cubeToShow = (chosen: Puzzle, read?: number) =>
  cubeOfSize(read || chosenSize(chosen) || 0) ?? CUBE;
