/**
 * A puzzle as unshuffle/app/descriptions.py gives it.
 *
 * In space, x points right, y up and z to the front. In a flat picture, y points down.
 */
export type Side = "top" | "bottom" | "left" | "right" | "front" | "back";

/** Some layers of an axis, turned anticlockwise as seen from the end that it points to. */
export type Turn = { axis: number; layers: number[]; steps: number };

/** On the face to `watch`, the part `goes` one way. */
export type NamedTurn = Turn & {
  /** Only from `cube/describe`: the page works it out from the axis's. */
  sources?: number[];
  part: "face" | "wide" | "slice" | "whole" | "tip" | "corner" | "half";
  place: Side[];
  watch: number;
  goes: "up" | "down" | "left" | "right";
};

export type Sticker = {
  face: number;
  row: number;
  column: number;
  in_space: number[][];
  in_net: number[][];
  /** With its face upright, as it is held for painting. */
  on_face: number[][];
};

export type Face = {
  place: Side[];
  normal: number[];
  up: number[];
  /** In reading order, with the face upright. */
  stickers: number[];
  /** A sticker that never moves, and so tells the face's colour. */
  centre: number | null;
  /** The stretches of its rim, each with the sticker that tells what lies beyond. */
  borders: { ends: number[][]; sticker: number }[];
};

/** `sources` has one step of each layer alone: sticker i then shows what `sources[layer][i]` did. */
export type Axis = { direction: number[]; layer_of: number[]; sources: number[][] };

export type Description = {
  name: string;
  family: string;
  /** The stickers that the page first shows, and the scheme that they have. */
  solved: string;
  scheme: string;
  colours: string;
  /** The menu's schemes, each with how it is held for a scramble. */
  schemes: Record<string, string>;
  methods: string[];
  compared: string[];
  /** A cube's layers. */
  size: number | null;
  has_photos: boolean;
  /** 2 if it is read from corners, and so by the live camera too; 6 if only face on; or 0. */
  least_photos: number;
  example: string;
  faces: Face[];
  painting_order: number[];
  stickers: Sticker[];
  pieces: number[][];
  /** The stickers that tell how it is held: fixed centres, or those of a `corner`. */
  reference_piece: { stickers: number[]; corner: Side[] | null };
  /** The steps in a full circle. */
  order: number;
  axes: Axis[];
  moves: Record<string, NamedTurn>;
};
