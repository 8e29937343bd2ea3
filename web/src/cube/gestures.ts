/**
 * What a drag, a click or a key means, as the cube is seen.
 *
 * A `view` is the cube's rotation before a fixed camera. Points on the screen run from -1 to 1
 * across the stage's shorter side, with y upward.
 */
import { Box3, Euler, Matrix4, Quaternion, Ray, Vector2, Vector3 } from "three";
import { ABOVE, best, FACES, NORMALS, reversed, STICKERS, turnAbout, type Turn } from "./geometry";

export const DISTANCE = 18;
/** Half the stage's shorter side, in pieces, at the cube's centre. */
export const REACH = 2.85;
const BODY = new Box3(new Vector3(-1.5, -1.5, -1.5), new Vector3(1.5, 1.5, 1.5));

const [PITCH, YAW] = [0.52, -0.58];
export const HOME = new Quaternion().setFromEuler(new Euler(PITCH, YAW, 0));

/** The view that shows a face upright, as the net does. */
export function viewOf(face: number): Quaternion {
  const [normal, up] = [NORMALS[face], NORMALS[ABOVE[face]]];
  const basis = new Matrix4().makeBasis(up.clone().cross(normal), up, normal);
  return HOME.clone().multiply(new Quaternion().setFromRotationMatrix(basis).invert());
}

/** The view after the background is dragged. A sideways drag keeps an upright cube upright. */
export function spun(view: Quaternion, drag: Vector2): Quaternion {
  const about = new Vector3(-drag.y, drag.x, 0).applyEuler(new Euler(PITCH)).normalize();
  return new Quaternion().setFromAxisAngle(about, 2 * drag.length()).multiply(view);
}

function onScreen(point: Vector3, view: Quaternion): Vector2 {
  const { x, y, z } = point.clone().applyQuaternion(view);
  return new Vector2(x, y).multiplyScalar(DISTANCE / (DISTANCE - z) / REACH);
}

export function stickerAt(point: Vector2, view: Quaternion): number | undefined {
  const back = view.clone().invert();
  const eye = new Vector3(0, 0, DISTANCE).applyQuaternion(back);
  const gaze = new Vector3(point.x * REACH, point.y * REACH, -DISTANCE).applyQuaternion(back);
  const hit = new Ray(eye, gaze.normalize()).intersectBox(BODY, new Vector3());
  if (!hit) return;
  const face = NORMALS.indexOf(best(NORMALS, (normal) => normal.dot(hit)));
  const onFace = Array.from({ length: 9 }, (_, place) => 9 * face + place);
  return best(onFace, (sticker) => -STICKERS[sticker].centre.distanceTo(hit));
}

/** A way that a sticker can go: the turn, and the direction in which it sets off on the screen. */
export type Way = { turn: Turn; heading: Vector2 };

function waysOf(sticker: number, view: Quaternion): Way[] {
  const { piece, normal, centre } = STICKERS[sticker];
  const from = onScreen(centre, view);
  return NORMALS.filter((along) => along.dot(normal) === 0).map((along) => ({
    turn: turnAbout(normal.clone().cross(along), piece),
    heading: onScreen(centre.clone().add(along), view).sub(from).normalize(),
  }));
}

export function dragged(sticker: number, drag: Vector2, view: Quaternion): Way {
  return best(waysOf(sticker, view), ({ heading }) => heading.dot(drag));
}

/** A row is the more level of a sticker's two lines, and goes left. The column goes up. */
export function clicked(sticker: number, line: "row" | "column", view: Quaternion): Turn {
  const ways = waysOf(sticker, view);
  const row = best(ways, ({ heading }) => -heading.x).turn;
  const others = ways.filter(({ turn }) => turn.axis !== row.axis);
  return line === "row" ? row : best(others, ({ heading }) => heading.y).turn;
}

/** The clockwise turn of a face as it is seen now: the front is whichever faces the user most. */
export function keyed(face: string, view: Quaternion): Turn {
  const seen = (normal: Vector3) => normal.clone().applyQuaternion(view);
  const front = best(NORMALS, (normal) => seen(normal).z);
  const around = NORMALS.filter((normal) => normal.dot(front) === 0);
  const up = best(around, (normal) => seen(normal).y);
  const index = FACES.indexOf(face);
  const normal = [up, up.clone().cross(front), front][index % 3].clone();
  if (index >= 3) normal.negate();
  return reversed(turnAbout(normal, normal));
}
