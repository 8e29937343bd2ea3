/** The arrows for a turn: for each layer, a ribbon over the faces on which it is best seen. */
import { BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Vector3 } from "three";
import type { Turn } from "../transport/description";
import { LEAST_FACING } from "./gestures";
import { best, stickerScale, type Puzzle } from "./puzzles";
import { meanOf, solidOf, wayAcross } from "./solid";

/** The middle line of a layer, where it crosses one face. */
export type Stretch = { normal: Vector3; way: Vector3; from: Vector3; to: Vector3 };
/** A place on the ribbon: how far along it, and half the width there. */
type Section = [along: number, spread: number];

/** For a ribbon of FULL_LENGTH or more. A shorter one is made smaller. */
const [HEAD, SHAFT, BARB, OUTLINE, FULL_LENGTH] = [0.66, 0.13, 0.38, 0.06, 2.4];
/** The part of a stretch that is left bare at each end of the ribbon. */
const BARE = 0.14;
const INK = new MeshBasicMaterial({ color: "#6a2bf0", side: DoubleSide });
const HALO = new MeshBasicMaterial({ color: "#ffffff", side: DoubleSide });

function stretchesOf(puzzle: Puzzle, turn: Turn, layer: number): Stretch[] {
  const { stickers, faces, axes } = solidOf(puzzle);
  const axis = axes[turn.axis].clone().multiplyScalar(Math.sign(turn.steps));
  const band = stickers.filter(
    ({ normal }, at) => puzzle.axes[turn.axis].layer_of[at] === layer && wayAcross(axis, normal),
  );
  const depth = axis.dot(meanOf(band.map(({ centre }) => centre)));
  const crossings = (outline: Vector3[]) =>
    outline.flatMap((corner, at) => {
      const before = outline.at(at - 1)!;
      const [here, there] = [corner, before].map((point) => axis.dot(point) - depth);
      return here * there < 0 ? [corner.clone().lerp(before, here / (here - there))] : [];
    });
  return faces.flatMap(({ normal }, face) => {
    const way = wayAcross(axis, normal);
    const points = band.flatMap((each) => (each.face === face ? crossings(each.outline) : []));
    if (!way || !points.length) return [];
    const [from, to] = [-1, 1].map((end) => best(points, (point) => end * way.dot(point)));
    return [{ normal, way, from, to }];
  });
}

/** The stretch that faces the eye most, with the one before or after it if that is in sight too. */
export function pathOf(puzzle: Puzzle, turn: Turn, layer: number, eye: Vector3): Stretch[] {
  const stretches = stretchesOf(puzzle, turn, layer);
  const sight = ({ normal }: Stretch) => normal.dot(eye);
  const inSight = stretches.filter((stretch) => sight(stretch) > LEAST_FACING);
  const pairs = inSight.flatMap((first) =>
    inSight.filter(({ from }) => from.distanceTo(first.to) < 0.01).map((next) => [first, next]),
  );
  if (!pairs.length) return [best(stretches, sight)];
  return best(pairs, ([first, next]) => sight(first) + sight(next));
}

/** A half turn has two heads. `margin` makes the outline of the same arrow. */
function ribbon(path: Stretch[], heads: number, most: number, margin: number, height: number) {
  const [first, last] = [path[0], path.at(-1)!];
  const lengths = path.map(({ from, to }) => from.distanceTo(to));
  // Distances are from the end of the first stretch, where the ribbon folds if it has a second.
  const tail = -(1 - BARE) * lengths[0];
  const tip = path.length > 1 ? (1 - BARE) * lengths[1] : -BARE * lengths[0];
  const full = Math.min(1, Math.max(0.6, (tip - tail) / FULL_LENGTH));
  const size = Math.min(most, full);
  // A thin layer narrows the head, but a head as short too would show no direction on a phone.
  const headLength = HEAD * full;

  /** What moves a point one unit off each of two planes, given their normals. */
  const mitre = (one: Vector3, other: Vector3) =>
    one
      .clone()
      .add(other)
      .divideScalar(1 + one.dot(other));
  const sideways = ({ normal, way }: Stretch) => normal.clone().cross(way);

  function edgesAt([along, spread]: Section) {
    const [one, other] = [along > 0 ? last : first, along < 0 ? first : last];
    const middle = first.to.clone().addScaledVector(one.way, along);
    middle.addScaledVector(mitre(one.normal, other.normal), height);
    const across = mitre(sideways(one), sideways(other));
    return [-spread, spread].map((side) => middle.clone().addScaledVector(across, side * size));
  }

  const neck = tip - headLength;
  const shaft = [tail - margin * size, ...(neck > 0 ? [0] : []), neck];
  const head = (at: number): Section[] => [
    [at - headLength - margin * size, BARB + 1.7 * margin],
    [at + 2.1 * margin * size, 0],
  ];
  const strips = [
    shaft.map((along): Section => [along, SHAFT + margin]),
    ...[tip, neck].slice(0, heads).map(head),
  ];
  const triangles = strips.flatMap((strip) => {
    const edges = strip.map(edgesAt);
    return edges.slice(1).flatMap(([c, d], at) => [...edges[at], c, edges[at][1], d, c]);
  });
  return new BufferGeometry().setFromPoints(triangles);
}

/** `eye` is the way to the camera, in the puzzle's own space. */
export function arrowFor(puzzle: Puzzle, turn: Turn, eye: Vector3): Group {
  const heads = Math.abs(turn.steps);
  // Each keeps to its own layer, so that they can be counted.
  const most = Math.min(1, 1.15 * stickerScale(puzzle));
  const meshes = turn.layers.flatMap((layer) => {
    const path = pathOf(puzzle, turn, layer, eye);
    return [
      new Mesh(ribbon(path, heads, most, OUTLINE, 0.04), HALO),
      new Mesh(ribbon(path, heads, most, 0, 0.05), INK),
    ];
  });
  return new Group().add(...meshes);
}
