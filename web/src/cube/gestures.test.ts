// Every sticker and direction, from many angles. What is expected comes from three.js's own camera
// and from where a turn really carries the sticker, and not from the code under test.
import { Euler, MathUtils, PerspectiveCamera, Quaternion, Vector2, Vector3 } from "three";
import { expect, test } from "vitest";
import { AXES, FACES, isCarried, NORMALS, STICKERS, type Turn } from "./geometry";
import { clicked, DISTANCE, dragged, keyed, REACH, stickerAt, viewOf } from "./gestures";

const camera = new PerspectiveCamera(2 * MathUtils.radToDeg(Math.atan(REACH / DISTANCE)), 1);
camera.position.z = DISTANCE;
camera.updateMatrixWorld();

const degrees = (step: number) => Array.from({ length: 360 / step }, (_, at) => at * step + 7);
const VIEWS = degrees(30).flatMap((pitch) =>
  degrees(30).flatMap((yaw) =>
    [0, 25, 100].map((roll) => {
      const [x, y, z] = [pitch, yaw, roll].map(MathUtils.degToRad);
      return new Quaternion().setFromEuler(new Euler(x, y, z, "ZXY"));
    }),
  ),
);

function project(point: Vector3, view: Quaternion) {
  const { x, y } = point.clone().applyQuaternion(view).project(camera);
  return new Vector2(x, y);
}

/** The way a sticker sets off on the screen, as a turn slides it along its face. */
function heading(sticker: number, turn: Turn, view: Quaternion) {
  const { centre, normal } = STICKERS[sticker];
  const moved = centre.clone().applyAxisAngle(AXES[turn.axis], turn.quarters * 1e-3);
  const along = moved.sub(centre).projectOnPlane(normal);
  return project(along.add(centre), view).sub(project(centre, view)).normalize();
}

function* inSight() {
  for (const view of VIEWS) {
    for (const [sticker, { centre, normal }] of STICKERS.entries()) {
      const toEye = camera.position.clone().sub(centre.clone().applyQuaternion(view)).normalize();
      if (toEye.dot(normal.clone().applyQuaternion(view)) > 0.05) yield { view, sticker };
    }
  }
}

function turnsAlongFace(sticker: number): Turn[] {
  const { piece, normal } = STICKERS[sticker];
  const axes = [0, 1, 2].filter((axis) => !normal.getComponent(axis));
  return axes.flatMap((axis) =>
    [1, -1].map((quarters) => ({ axis, layers: [piece.getComponent(axis) + 0], quarters })),
  );
}

test("a press finds the sticker under it, and none in the background", () => {
  const seen = new Set();
  for (const { view, sticker } of inSight()) {
    expect(stickerAt(project(STICKERS[sticker].centre, view), view)).toBe(sticker);
    seen.add(sticker);
  }
  expect(seen.size).toBe(54);
  for (const view of VIEWS) expect(stickerAt(new Vector2(0.9, 0.9), view)).toBeUndefined();
});

test("a drag turns the sticker's layer the way of the drag", () => {
  for (const { view, sticker } of inSight()) {
    for (const turn of turnsAlongFace(sticker)) {
      expect(dragged(sticker, heading(sticker, turn, view), view).turn).toEqual(turn);
    }
  }
});

test("a left click sends the row left, and a right click the column up", () => {
  for (const { view, sticker } of inSight()) {
    const [row, column] = [clicked(sticker, "row", view), clicked(sticker, "column", view)];
    const [across, up] = [row, column].map((turn) => heading(sticker, turn, view));
    expect([row, column].every((turn) => isCarried(STICKERS[sticker].piece, turn))).toBe(true);
    expect(row.axis).not.toBe(column.axis);
    expect(-across.x).toBeGreaterThanOrEqual(Math.abs(up.x));
    expect(up.y).toBeGreaterThan(0);
  }
});

test("keys turn the faces as they are seen, clockwise", () => {
  for (const view of VIEWS) {
    const seen = (normal: Vector3) => normal.clone().applyQuaternion(view);
    const [up, right, front, down, left, back] = [...FACES].map((face) => {
      const { axis, layers, quarters } = keyed(face, view);
      expect(quarters).toBe(-layers[0]);
      return seen(AXES[axis].clone().multiplyScalar(layers[0]));
    });
    expect(front.z).toBeCloseTo(Math.max(...NORMALS.map((normal) => seen(normal).z)));
    expect(up.y).toBeCloseTo(Math.max(up.y, right.y, down.y, left.y));
    expect(right.clone().cross(up).dot(front)).toBeCloseTo(1);
    for (const pair of [up.dot(down), right.dot(left), front.dot(back)])
      expect(pair).toBeCloseTo(-1);
  }
});

test("a face that is brought to the front reads as it does in the net", () => {
  for (let face = 0; face < 6; face++) {
    const at = (place: number) => project(STICKERS[9 * face + place].centre, viewOf(face));
    expect(stickerAt(at(4), viewOf(face))).toBe(9 * face + 4);
    expect(at(2).x - at(0).x).toBeGreaterThan(0.5);
    expect(at(0).y - at(6).y).toBeGreaterThan(0.5);
  }
});
