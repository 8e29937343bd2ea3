/** What the sentences about turning a puzzle need to know, in any language. */
import type { Description, NamedTurn } from "../transport/description";

export const isAboutCorner = ({ part }: NamedTurn) => ["tip", "corner", "half"].includes(part);

/** "Clockwise" would mislead here: the notation looks at the back from behind. */
export const isAtBack = ({ part, place }: NamedTurn) =>
  place[0] === "back" && (part === "face" || part === "wide");

/** The side on which a sentence follows the turn. */
export const watchedSide = ({ watch }: NamedTurn, { faces }: Description) => faces[watch].place[0];

/** How the whole puzzle is moved to paint a face. One that stands on a face has a tip on top. */
export function approachTo({ faces, painting_order, reference_piece }: Description, face: number) {
  const [side] = faces[face].place;
  if (face === painting_order[0])
    return reference_piece.corner?.length === 1 ? "standing" : "first";
  return side === "top" || side === "bottom" ? side : "round";
}

/** How many sides round from the front a side is. Its name would change with each turn. */
export const sidesRound = ({ painting_order }: Description, face: number) =>
  painting_order.indexOf(face);
