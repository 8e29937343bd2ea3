/**
 * Where stickers are drawn, and where a turning layer leaves them.
 *
 * Axis 0 points right, 1 up and 2 to the front. Stickers are numbered as in Python: nine a face in
 * URFDLB order, each face row by row as the net shows it.
 */
import { Vector3 } from "three";

/** Layers -1, 0 or 1 of an axis, turned anticlockwise as seen from its positive end. */
export type Turn = { axis: number; layers: number[]; quarters: number };

export const FACES = "URFDLB";
export const QUARTER = Math.PI / 2;
export const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const [RIGHT, UP, FRONT] = AXES;
export const NORMALS = [UP, RIGHT, FRONT, ...[UP, RIGHT, FRONT].map((way) => way.clone().negate())];

/** For each face of the net, the face that lies above it. */
export const ABOVE = [..."BUUFUU"].map((face) => FACES.indexOf(face));

export const STICKERS = NORMALS.flatMap((normal, face) => {
  const up = NORMALS[ABOVE[face]];
  const right = up.clone().cross(normal);
  return Array.from({ length: 9 }, (_, place) => {
    const piece = normal
      .clone()
      .addScaledVector(right, (place % 3) - 1)
      .addScaledVector(up, 1 - Math.floor(place / 3));
    return { piece, normal, up, right, centre: piece.clone().addScaledVector(normal, 0.5) };
  });
});

export const faceOf = (sticker: number) => Math.floor(sticker / 9);
export const axisOf = (way: Vector3) => AXES.findIndex((axis) => Math.abs(axis.dot(way)) > 0.5);
export const reversed = (turn: Turn): Turn => ({ ...turn, quarters: -turn.quarters });
export const isCarried = (piece: Vector3, turn: Turn) =>
  turn.layers.includes(piece.getComponent(turn.axis));

/** The turn of the layer that holds `piece`, anticlockwise about `spin`. */
export function turnAbout(spin: Vector3, piece: Vector3): Turn {
  const axis = axisOf(spin);
  return { axis, layers: [piece.getComponent(axis) + 0], quarters: spin.getComponent(axis) };
}

export function turned(colours: string, turn: Turn): string {
  const after = [...colours];
  STICKERS.forEach(({ piece, centre }, sticker) => {
    if (!isCarried(piece, turn)) return;
    const landed = centre.clone().applyAxisAngle(AXES[turn.axis], turn.quarters * QUARTER);
    after[STICKERS.findIndex((other) => other.centre.distanceTo(landed) < 0.1)] = colours[sticker];
  });
  return after.join("");
}

export const LAYER_TURNS: Turn[] = [0, 1, 2].flatMap((axis) =>
  [1, -1, 0].flatMap((layer) =>
    [1, -1, 2].map((quarters) => ({ axis, layers: [layer], quarters })),
  ),
);

/** The one of `choices` that scores highest. */
export const best = <T>(choices: T[], score: (choice: T) => number): T =>
  choices.reduce((kept, choice) => (score(choice) > score(kept) ? choice : kept));
