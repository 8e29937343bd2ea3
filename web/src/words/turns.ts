/** The parts of a turn that a sentence names. */
import type { Turn } from "../cube/geometry";

/** `end` is 0 for the left, the bottom or the back, and 1 for the right, the top or the front. */
export function layersOf({ layers }: Turn) {
  const lean = layers.reduce((sum, layer) => sum + layer);
  const kind = ([lean ? "face" : "slice", "wide", "whole"] as const)[layers.length - 1];
  return { kind, end: Number(lean > 0) };
}

/** 0 for the way of R, U or F, and 1 for the other. */
export const wayOf = ({ quarters }: Turn) => Number(quarters > 0);
