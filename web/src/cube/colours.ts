/** The colours of stickers, by the letters that Python gives them. */
export const COLOURS = "WYROGB";
/** Not painted yet, or doesn't matter. */
export const BLANK = "*";
export const PLASTIC = "#17181c";
export const WRONG = "#ff1f3d";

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

export const centresOf = (cube: string) => [4, 13, 22, 31, 40, 49].map((at) => cube[at]).join("");
export const isScheme = (centres: string) => [...COLOURS].every((one) => centres.includes(one));

export const unpainted = (scheme: string) =>
  [...scheme].map((centre) => BLANK.repeat(4) + centre + BLANK.repeat(4)).join("");

export const painted = (cube: string, sticker: number, colour: string) =>
  cube.slice(0, sticker) + colour + cube.slice(sticker + 1);
