// Every sticker and direction of every puzzle, from many angles. What is expected comes from
// three.js's own camera and from Python's description, and not from the code under test.
import { Euler, MathUtils, PerspectiveCamera, Quaternion, Vector2, Vector3 } from "three";
import { describe, expect, test } from "vitest";
import type { Turn } from "../transport/description";
import { pathOf } from "./arrow";
import { clicked, DISTANCE, dragged, eyeOf, hitAt, HOME, keyed, REACH } from "./gestures";
import { lookAtHidden, viewOf, viewShowing } from "./gestures";
import { best, CUBE, frontOf, keysOf, PUZZLES, turned } from "./puzzles";
import { solidOf } from "./solid";

const camera = new PerspectiveCamera(2 * MathUtils.radToDeg(Math.atan(REACH / DISTANCE)), 1);
camera.position.z = DISTANCE;
camera.updateMatrixWorld();

const degrees = (step: number) => Array.from({ length: 360 / step }, (_, at) => at * step + 7);
const VIEWS = degrees(40).flatMap((pitch) =>
  degrees(40).flatMap((yaw) =>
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

// The sweep grows with the square of the stickers, and larger cubes add nothing to it.
const SWEPT = Object.values(PUZZLES).filter(({ size }) => !size || size <= 4);

describe.each(SWEPT)("$name", (puzzle) => {
  const { stickers, faces, axes } = solidOf(puzzle);
  const distinct = String.fromCharCode(...stickers.map((_, at) => 48 + at));
  const carries = ({ axis, layers }: Turn, sticker: number) =>
    layers.includes(puzzle.axes[axis].layer_of[sticker]);

  /** The way on the screen that a turn slides the middle of a sticker's face, along that face. */
  function heading(sticker: number, turn: Turn, view: Quaternion) {
    const { centre, normal } = stickers[sticker];
    const moved = normal.clone().applyAxisAngle(axes[turn.axis], turn.steps * 1e-4);
    const along = moved.projectOnPlane(normal);
    return project(along.add(centre), view).sub(project(centre, view)).normalize();
  }

  function* inSight() {
    for (const view of VIEWS) {
      for (const [sticker, { centre, normal }] of stickers.entries()) {
        const toEye = camera.position.clone().sub(centre.clone().applyQuaternion(view)).normalize();
        const hit = { sticker, point: centre };
        if (toEye.dot(normal.clone().applyQuaternion(view)) > 0.05) yield { view, sticker, hit };
      }
    }
  }

  test("a turn as it is drawn carries each sticker where Python's permutation does", () => {
    for (const move of Object.values(puzzle.moves)) {
      [...turned(puzzle, distinct, move)].forEach((mark, sticker) => {
        const source = distinct.indexOf(mark);
        const angle = carries(move, source) ? (2 * Math.PI * move.steps) / puzzle.order : 0;
        const landed = stickers[source].centre.clone().applyAxisAngle(axes[move.axis], angle);
        expect(landed.distanceTo(stickers[sticker].centre)).toBeLessThan(1e-3);
      });
    }
  });

  test("a press finds the sticker under it, and none in the background", () => {
    const seen = new Set();
    for (const { view, sticker } of inSight()) {
      expect(hitAt(puzzle, project(stickers[sticker].centre, view), view)?.sticker).toBe(sticker);
      seen.add(sticker);
    }
    expect(seen.size).toBe(stickers.length);
    for (const view of VIEWS) expect(hitAt(puzzle, new Vector2(0.9, 0.9), view)).toBeUndefined();
  });

  test("a drag turns the sticker's layer the way of the drag, and can make every move", () => {
    const made = new Set();
    for (const { view, sticker, hit } of inSight()) {
      for (const [axis, direction] of axes.entries()) {
        if (Math.abs(direction.dot(stickers[sticker].normal)) > 0.99) continue;
        for (const steps of [1, -1]) {
          const drag = heading(sticker, { axis, layers: [], steps }, view);
          const { turn } = dragged(puzzle, hit, drag, view);
          const isRight = carries(turn, sticker) && heading(sticker, turn, view).dot(drag) > 0.999;
          if (!isRight) expect.fail(`Sticker ${sticker} made ${JSON.stringify(turn)}.`);
          made.add(`${turn.axis} ${turn.layers} ${turn.steps}`);
        }
      }
    }
    for (const { axis, layers, steps, part } of Object.values(puzzle.moves)) {
      if (part === "wide" || part === "whole" || Math.abs(steps) > 1) continue;
      expect(made).toContain(`${axis} ${layers} ${steps}`);
    }
  });

  test("a left click sends the row left, and a right click the column up", () => {
    for (const { view, sticker, hit } of inSight()) {
      const [row, column] = (["row", "column"] as const).map((line) =>
        clicked(puzzle, hit, line, view),
      );
      const [across, up] = [row, column].map((turn) => heading(sticker, turn, view));
      expect(carries(row, sticker) && carries(column, sticker)).toBe(true);
      expect(Math.abs(across.cross(up))).toBeGreaterThan(1e-3);
      expect(-across.x + 1e-3).toBeGreaterThanOrEqual(Math.abs(up.x));
      expect(up.y).toBeGreaterThan(0);
    }
  });

  test("keys make their moves as the puzzle is seen, with any face in front", () => {
    for (const name of keysOf(puzzle)) {
      const { axis, layers, steps } = puzzle.moves[name];
      expect(keyed(puzzle, name, HOME)).toEqual({ axis, layers, steps });
      // A turn as the screen has it: where the turning stickers are, and what they spin about.
      const asSeen = (turn: Turn, view: Quaternion) => [
        stickers
          .reduce(
            (sum, { centre }, at) => (carries(turn, at) ? sum.add(centre) : sum),
            new Vector3(),
          )
          .applyQuaternion(view),
        axes[turn.axis].clone().multiplyScalar(turn.steps).applyQuaternion(view),
      ];
      for (const face of faces.keys()) {
        const view = viewOf(puzzle, face);
        // Upright for painting, the Pyraminx's bottom points down, which is no way to hold it.
        const front = stickers.filter((each) => each.face === frontOf(puzzle));
        const isAHold = front.every(({ centre }) =>
          stickers.some(
            (other) => project(other.centre, view).distanceTo(project(centre, HOME)) < 1e-3,
          ),
        );
        if (!isAHold) continue;
        const wanted = asSeen({ axis, layers, steps }, HOME);
        asSeen(keyed(puzzle, name, view), view).forEach((way, at) =>
          expect(way.distanceTo(wanted[at])).toBeLessThan(1e-3),
        );
      }
    }
  });

  test.runIf(puzzle.family === "cube")("keys turn a cube's faces clockwise at any tilt", () => {
    for (const view of VIEWS) {
      const seen = (normal: Vector3) => normal.clone().applyQuaternion(view);
      const [up, right, front, down, left, back] = [..."URFDLB"].map((face) => {
        const { axis, layers, steps } = keyed(puzzle, face, view);
        expect(steps).toBe(layers[0] ? -1 : 1);
        return seen(axes[axis].clone().multiplyScalar(-steps));
      });
      expect(front.z).toBeCloseTo(Math.max(...faces.map(({ normal }) => seen(normal).z)));
      expect(up.y).toBeCloseTo(Math.max(up.y, right.y, down.y, left.y));
      expect(right.clone().cross(up).dot(front)).toBeCloseTo(1);
      for (const pair of [up.dot(down), right.dot(left), front.dot(back)])
        expect(pair).toBeCloseTo(-1);
    }
  });

  test("a face that is brought to the front reads as it does in the painter", () => {
    for (const [face, { stickers: own }] of puzzle.faces.entries()) {
      const view = viewOf(puzzle, face);
      const flat = (at: number, part: number) =>
        puzzle.stickers[at].on_face.reduce(
          (sum, point, _, all) => sum + point[part] / all.length,
          0,
        );
      const shown = (at: number) => project(stickers[at].centre, view);
      for (const at of own) expect(hitAt(puzzle, shown(at), view)?.sticker).toBe(at);
      const [left, right, top, bottom] = [0, 1].flatMap((part) =>
        [-1, 1].map((end) => shown(best(own, (at) => end * flat(at, part)))),
      );
      expect(right.x - left.x).toBeGreaterThan(0.3);
      expect(top.y - bottom.y).toBeGreaterThan(0.3);
    }
  });

  test("every move's arrow is in sight with the front, and goes the way that its words say", () => {
    const WAYS = { left: [-1, 0], right: [1, 0], up: [0, 1], down: [0, -1] };
    for (const move of Object.values(puzzle.moves)) {
      const view = viewShowing(puzzle, move.watch);
      expect(eyeOf(view).dot(faces[frontOf(puzzle)].normal)).toBeGreaterThan(0.35);
      for (const layer of move.layers) {
        const path = pathOf(puzzle, move, layer, eyeOf(view));
        for (const { from, to } of path) {
          const hit = hitAt(puzzle, project(from.clone().lerp(to, 0.4), view), view)!;
          expect(hit.point.distanceTo(from.clone().lerp(to, 0.4))).toBeLessThan(1e-3);
          expect(puzzle.axes[move.axis].layer_of[hit.sticker]).toBe(layer);
        }
        const { from, to } = path.find(({ normal }) => normal === faces[move.watch].normal)!;
        const way = project(to, view).sub(project(from, view)).normalize();
        expect(way.dot(new Vector2(...WAYS[move.goes]))).toBeGreaterThan(0.5);
      }
    }
  });
});

test("each edge and corner that a hint frames is in sight, and few need another view", () => {
  const pieces = CUBE.pieces.filter((piece) => piece.length > 1);
  for (const piece of pieces) {
    const view = lookAtHidden(CUBE, piece)?.view ?? HOME;
    const facings = piece.map(
      (at) => solidOf(CUBE).stickers[at].normal.clone().applyQuaternion(view).z,
    );
    expect(Math.max(...facings)).toBeGreaterThan(0.4);
  }
  // Three edges and one corner have no sticker on the top, the front or the right.
  expect(pieces.filter((piece) => lookAtHidden(CUBE, piece))).toHaveLength(4);
});
