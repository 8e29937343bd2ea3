/** A puzzle's description as three.js vectors, scaled so that every puzzle fills the same sphere. */
import { Matrix4, Quaternion, Vector3 } from "three";
import type { Puzzle } from "./puzzles";

const RADIUS = 2.6;

export type Solid = ReturnType<typeof build>;

export const vector = (parts: number[]) => new Vector3().fromArray(parts);
export const meanOf = (points: Vector3[]) =>
  points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);

/** The rotation that takes z to `normal`, and y toward `up`. */
export function facing(normal: Vector3, up: Vector3): Quaternion {
  const right = up.clone().cross(normal).normalize();
  const basis = new Matrix4().makeBasis(right, normal.clone().cross(right), normal);
  return new Quaternion().setFromRotationMatrix(basis);
}

function build(puzzle: Puzzle) {
  const corners = puzzle.stickers.flatMap(({ in_space }) => in_space);
  const scale = RADIUS / Math.max(...corners.map((corner) => Math.hypot(...corner)));
  const faces = puzzle.faces.map((face) => {
    const normal = vector(face.normal);
    return { normal, upright: facing(normal, vector(face.up)) };
  });
  const stickers = puzzle.stickers.map(({ face, in_space }) => {
    const outline = in_space.map((corner) => vector(corner).multiplyScalar(scale));
    return { face, outline, centre: meanOf(outline), ...faces[face] };
  });
  return { faces, stickers, axes: puzzle.axes.map(({ direction }) => vector(direction)) };
}

const solids = new Map<Puzzle, Solid>();

export function solidOf(puzzle: Puzzle): Solid {
  if (!solids.has(puzzle)) solids.set(puzzle, build(puzzle));
  return solids.get(puzzle)!;
}

/** The way that an anticlockwise turn runs across a face, unless it only spins that face. */
export function wayAcross(axis: Vector3, normal: Vector3): Vector3 | undefined {
  const way = axis.clone().cross(normal);
  return way.length() > 0.01 ? way.normalize() : undefined;
}
