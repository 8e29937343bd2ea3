/** The colours of stickers, by the letters that Python gives them. */
import { isCentre, type Puzzle } from "./puzzles";

/** Not painted yet, or doesn't matter. */
export const BLANK = "*";
export const PLASTIC = "#17181c";
export const WRONG = "#ff1f3d";
/** The frame of a piece in question. */
export const MARK = "#ff2bd6";

export const PAINT: Record<string, string> = {
  W: "#ffffff",
  Y: "#ffd500",
  R: "#d6202b",
  O: "#ff8a00",
  G: "#00a651",
  B: "#1463e0",
  ".": "#8a8f98",
  [BLANK]: "#565a66",
};

/** The colour of a letter written on a sticker. */
export const inkOn = (colour: string) => ("WYO".includes(colour) ? PLASTIC : "#ffffff");

/** The colours of the fixed centres. It is empty if the puzzle has none. */
export const centresOf = ({ faces }: Puzzle, cube: string) =>
  faces.map(({ centre }) => (centre === null ? "" : cube[centre])).join("");

export const isScheme = ({ colours }: Puzzle, scheme: string) =>
  [...colours].every((colour) => scheme.includes(colour));

export const solvedIn = ({ stickers }: Puzzle, scheme: string) =>
  stickers.map(({ face }) => scheme[face]).join("");

/** With the fixed centres, if there are any, in the colours of a scheme. */
export const withCentres = (puzzle: Puzzle, cube: string, scheme: string) =>
  puzzle.stickers.map(({ face }, at) => (isCentre(puzzle, at) ? scheme[face] : cube[at])).join("");

/** The same position on a cube of another colour scheme. */
export const recoloured = (cube: string, from: string, to: string) =>
  [...cube].map((colour) => to[from.indexOf(colour)] ?? colour).join("");

export const unpainted = (puzzle: Puzzle, scheme: string) =>
  withCentres(puzzle, BLANK.repeat(puzzle.stickers.length), scheme);

export const painted = (cube: string, sticker: number, colour: string) =>
  cube.slice(0, sticker) + colour + cube.slice(sticker + 1);
