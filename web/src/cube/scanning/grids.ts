/** The shape of a grid of one, two or three faces, by its corners as protocol.ts orders them. */
import type { Point } from "../../transport/protocol";

export type FaceCount = 1 | 2 | 3;

const [COS, SIN] = [Math.sqrt(3) / 2, 0.5];
// prettier-ignore
const USUAL: Record<FaceCount, Point[]> = {
  1: [[-0.7, -0.7], [0.7, -0.7], [0.7, 0.7], [-0.7, 0.7]],
  2: [[0, -0.7], [0.85, -0.55], [0.85, 0.55], [0, 0.7], [-0.85, 0.55], [-0.85, -0.55]],
  3: [[0, 0], [0, -1], [COS, -SIN], [COS, SIN], [0, 1], [-COS, SIN], [-COS, -SIN]],
};

export const faceCountOf = ({ length }: Point[]) => ({ 4: 1, 6: 2, 7: 3 })[length] ?? 0;

export const middleOf = (points: Point[]) =>
  [0, 1].map((way) => points.reduce((sum, point) => sum + point[way], 0) / points.length) as Point;

/** How far the points reach from their middle. */
export function reachOf(points: Point[]) {
  const [x, y] = middleOf(points);
  return Math.max(...points.map(([u, v]) => Math.hypot(u - x, v - y)));
}

/** The corners of a cube that is held squarely. */
export const usualGrid = (faces: FaceCount, [x, y]: Point, reach: number): Point[] =>
  USUAL[faces].map(([u, v]) => [x + reach * u, y + reach * v]);

export const borderOf = (corners: Point[]) => corners.slice(corners.length === 7 ? 1 : 0);

/** The outline and the edges between faces, as an SVG path. */
export function edgesOf(corners: Point[]): string {
  const inner = { 6: [3], 7: [2, 4, 6] }[corners.length] ?? [];
  const lines = inner.map((end) => `M${corners[0]}L${corners[end]}`);
  return `M${borderOf(corners).join("L")}Z${lines.join("")}`;
}
