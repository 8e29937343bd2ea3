/**
 * What a drag, a click or a key means, as the puzzle is seen.
 *
 * A `view` is the puzzle's rotation before a fixed camera. Points on the screen run from -1 to 1
 * across the stage's shorter side, with y upward.
 */
import { Euler, Quaternion, Ray, Vector2, Vector3 } from "three";
import type { Turn } from "../transport/description";
import { best, frontOf, layersWith, type Puzzle } from "./puzzles";
import { facing, solidOf, wayAcross } from "./solid";

export const DISTANCE = 18;
/** Half the stage's shorter side, at the puzzle's centre. */
export const REACH = 2.85;

const PITCH = 0.52;
/** From the front right, the front left, and further round to the right. All show the front. */
const VIEWS = [-0.58, 0.75, -1.15].map((yaw) =>
  new Quaternion().setFromEuler(new Euler(PITCH, yaw, 0)),
);
export const HOME = VIEWS[0];
export const BELOW = new Quaternion().setFromEuler(new Euler(-PITCH, -0.58, 0));
/** The cosine of the angle past which a face is seen too much from the side. */
export const LEAST_FACING = 0.35;

/** The way to the camera, in the puzzle's own space. */
export const eyeOf = (view: Quaternion) =>
  new Vector3(0, 0, 1).applyQuaternion(view.clone().invert());

/** The view with a face upright where the front was. */
export function viewOf(puzzle: Puzzle, face: number): Quaternion {
  const { faces } = solidOf(puzzle);
  const toFront = faces[frontOf(puzzle)].upright
    .clone()
    .multiply(faces[face].upright.clone().invert());
  return HOME.clone().multiply(toFront);
}

/** A look round the side, if that is needed to see a face. The puzzle is still held the same. */
export function viewShowing(puzzle: Puzzle, face: number): Quaternion {
  const { normal } = solidOf(puzzle).faces[face];
  return VIEWS.find((view) => eyeOf(view).dot(normal) > LEAST_FACING) ?? HOME;
}

/** A look from the left or from below, at stickers that the usual view would all hide. */
export function lookAtHidden(puzzle: Puzzle, stickers: number[]) {
  const solid = solidOf(puzzle);
  for (const view of [HOME, VIEWS[1], BELOW]) {
    const seen = stickers.find((at) => eyeOf(view).dot(solid.stickers[at].normal) > LEAST_FACING);
    if (seen === undefined) continue;
    return view === HOME ? undefined : { view, face: solid.stickers[seen].face };
  }
}

/** The view after the background is dragged. A sideways drag keeps an upright puzzle upright. */
export function spun(view: Quaternion, drag: Vector2): Quaternion {
  const about = new Vector3(-drag.y, drag.x, 0).applyEuler(new Euler(PITCH)).normalize();
  return new Quaternion().setFromAxisAngle(about, 2 * drag.length()).multiply(view);
}

function onScreen(point: Vector3, view: Quaternion): Vector2 {
  const { x, y, z } = point.clone().applyQuaternion(view);
  return new Vector2(x, y).multiplyScalar(DISTANCE / (DISTANCE - z) / REACH);
}

/** A sticker, and the point of it that was pressed. */
export type Hit = { sticker: number; point: Vector3 };

export function hitAt(puzzle: Puzzle, at: Vector2, view: Quaternion): Hit | undefined {
  const gaze = new Vector3(at.x * REACH, at.y * REACH, -DISTANCE).normalize();
  const eye = eyeOf(view).multiplyScalar(DISTANCE);
  const ray = new Ray(eye, gaze.applyQuaternion(view.clone().invert()));
  for (const [sticker, { outline, centre, normal }] of solidOf(puzzle).stickers.entries()) {
    const slope = normal.dot(ray.direction);
    if (slope >= 0) continue;
    const point = ray.at(normal.dot(centre.clone().sub(eye)) / slope, new Vector3());
    const sides = outline.map((corner, at) =>
      normal.dot(
        outline
          .at(at - 1)!
          .clone()
          .sub(corner)
          .cross(point.clone().sub(corner)),
      ),
    );
    if (Math.min(...sides) >= 0 || Math.max(...sides) <= 0) return { sticker, point };
  }
}

/** A way that a sticker can go: the turn, and the direction in which it sets off on the screen. */
export type Way = { turn: Turn; heading: Vector2 };

/** Where two axes cut a face the same way, as on a Skewb, the one whose end is nearer turns. */
function waysOf(puzzle: Puzzle, { sticker, point }: Hit, view: Quaternion): Way[] {
  const { stickers, axes } = solidOf(puzzle);
  const { normal, centre } = stickers[sticker];
  const nearness = (axis: number) => Math.abs(axes[axis].dot(point));
  const lines = [...axes.keys()]
    .sort((one, other) => nearness(other) - nearness(one))
    .map((axis) => ({ axis, along: wayAcross(axes[axis], normal)! }))
    .filter(({ along }) => along);
  const isFirst = (along: Vector3, at: number) =>
    lines.findIndex((line) => Math.abs(line.along.dot(along)) > 0.99) === at;
  return lines
    .filter(({ along }, at) => isFirst(along, at))
    .flatMap(({ axis, along }) => {
      const layers = layersWith(puzzle, axis, puzzle.axes[axis].layer_of[sticker]);
      const ahead = onScreen(centre.clone().add(along), view).sub(onScreen(centre, view));
      return [1, -1].map((steps) => ({
        turn: { axis, layers, steps },
        heading: ahead.clone().setLength(steps),
      }));
    });
}

export function dragged(puzzle: Puzzle, hit: Hit, drag: Vector2, view: Quaternion): Way {
  return best(waysOf(puzzle, hit, view), ({ heading }) => heading.dot(drag));
}

/** A row is the most level of a sticker's lines, and goes left. The column goes up. */
export function clicked(puzzle: Puzzle, hit: Hit, line: "row" | "column", view: Quaternion): Turn {
  const ways = waysOf(puzzle, hit, view);
  const row = best(ways, ({ heading }) => -heading.x).turn;
  const others = ways.filter(({ turn }) => turn.axis !== row.axis);
  return line === "row" ? row : best(others, ({ heading }) => heading.y).turn;
}

/** The hold that a view is nearest, as the rotation from the usual one. */
function holdSeen(puzzle: Puzzle, view: Quaternion): Quaternion {
  const normals = solidOf(puzzle).faces.map(({ normal }) => normal);
  const seen = (way: Vector3) => way.clone().applyQuaternion(view);
  const [usualFront, usualSide] = puzzle.painting_order.map((face) => normals[face]);
  const front = best(normals, (normal) => seen(normal).z);
  const holds = normals
    .filter((side) => Math.abs(side.dot(front) - usualSide.dot(usualFront)) < 0.01)
    .map((side) => facing(front, side).multiply(facing(usualFront, usualSide).invert()));
  return best(holds, (hold) => seen(new Vector3(0, 1, 0).applyQuaternion(hold)).y);
}

/** A named move as the puzzle is seen now: the front is whichever face is toward the user most. */
export function keyed(puzzle: Puzzle, name: string, view: Quaternion): Turn {
  const { axes } = solidOf(puzzle);
  const { axis: usual, layers, steps } = puzzle.moves[name];
  const way = axes[usual].clone().applyQuaternion(holdSeen(puzzle, view));
  const axis = best([...axes.keys()], (axis) => Math.abs(axes[axis].dot(way)));
  if (axes[axis].dot(way) > 0) return { axis, layers, steps };
  const last = puzzle.axes[axis].sources.length - 1;
  return { axis, layers: layers.map((layer) => last - layer).reverse(), steps: -steps };
}
