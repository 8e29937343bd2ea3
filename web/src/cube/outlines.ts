/** Flat convex polygons, as stickers are drawn. */
import { Box2, QuadraticBezierCurve, Vector2 } from "three";

export type Outline = Vector2[];

export const outlineOf = (points: number[][]): Outline =>
  points.map((point) => new Vector2().fromArray(point));

export const boundsOf = (outlines: Outline[]) => new Box2().setFromPoints(outlines.flat());

export const centreOf = (outline: Outline) =>
  outline.reduce((sum, point) => sum.add(point), new Vector2()).divideScalar(outline.length);

/** For each corner, the directions of its two edges. */
const edgesAt = (outline: Outline) =>
  outline.map((corner, at) =>
    [at - 1, (at + 1) % outline.length].map((next) =>
      outline.at(next)!.clone().sub(corner).normalize(),
    ),
  );

/** The radius of the largest circle that fits about its centre. */
export function roomIn(outline: Outline): number {
  const centre = centreOf(outline);
  const gaps = edgesAt(outline).map(([edge], at) => edge.cross(centre.clone().sub(outline[at])));
  return Math.min(...gaps.map(Math.abs));
}

/** With every edge moved in by `margin`, and `bend` of it curved at each corner. */
export function rounded(outline: Outline, margin: number, bend: number): Outline {
  return edgesAt(outline).flatMap(([back, on], at) => {
    const inward = back.clone().add(on);
    const corner = outline[at].clone().addScaledVector(inward, margin / Math.abs(back.cross(on)));
    const [from, to] = [back, on].map((edge) => corner.clone().addScaledVector(edge, bend));
    return new QuadraticBezierCurve(from, corner, to).getPoints(5);
  });
}

/** For the `points` of an SVG polygon. */
export const pointsOf = (outline: Outline) =>
  outline.map(({ x, y }) => `${x.toFixed(3)},${y.toFixed(3)}`).join(" ");

export function viewBoxOf(bounds: Box2): string {
  const { x, y } = bounds.getSize(new Vector2());
  return `${bounds.min.x} ${bounds.min.y} ${x} ${y}`;
}
