/** The arrow for a turn: a ribbon over the two faces on which its layer is best seen. */
import { BufferGeometry, DoubleSide, Group, Mesh, MeshBasicMaterial, Vector3 } from "three";
import { AXES, best, NORMALS, QUARTER, type Turn } from "./geometry";

/** A place on the ribbon: how far past the cube's edge, and half the width there. */
type Section = [along: number, spread: number];

const [TAIL, TIP, HEAD, SHAFT, BARB] = [-2.45, 2.6, 0.66, 0.13, 0.38];
const BEND = 0.16;
const INK = new MeshBasicMaterial({ color: "#6a2bf0", side: DoubleSide });
const HALO = new MeshBasicMaterial({ color: "#ffffff", side: DoubleSide });

/** A half turn has two heads. `margin` makes the outline of the same arrow. */
function sections(heads: number, margin: number): Section[][] {
  const bend = Array.from({ length: 9 }, (_, step) => (step / 4 - 1) * BEND);
  const shaft = [TAIL - margin, ...bend, TIP - HEAD].map((at): Section => [at, SHAFT + margin]);
  const tips = [TIP, TIP - HEAD].slice(0, heads);
  const head = (tip: number): Section[] => [
    [tip - HEAD - margin, BARB + 1.7 * margin],
    [tip + 2.1 * margin, 0],
  ];
  return [shaft, ...tips.map(head)];
}

/** `eye` is the way to the camera, in the cube's own space. */
export function arrowFor(turn: Turn, eye: Vector3): Group {
  const across = AXES[turn.axis];
  const after = (face: Vector3) =>
    across.clone().cross(face).multiplyScalar(Math.sign(turn.quarters));
  const around = NORMALS.filter((normal) => normal.dot(across) === 0);
  const from = best(around, (face) => face.dot(eye) + after(face).dot(eye));
  const onto = after(from);

  function ribbon(strip: Section[], layer: number, height: number) {
    const edges = strip.map(([along, spread]) => {
      const angle = (Math.max(-1, Math.min(1, along / BEND)) + 1) * (QUARTER / 2);
      const out = (part: number, past: number) => 1.42 + height * part - Math.max(0, past - BEND);
      const middle = new Vector3()
        .addScaledVector(from, out(Math.cos(angle), along))
        .addScaledVector(onto, out(Math.sin(angle), -along));
      return [-spread, spread].map((side) => middle.clone().addScaledVector(across, layer + side));
    });
    const triangles = edges.slice(1).flatMap(([c, d], at) => [...edges[at], c, edges[at][1], d, c]);
    return new BufferGeometry().setFromPoints(triangles);
  }

  const heads = Math.abs(turn.quarters);
  const meshes = turn.layers.flatMap((layer) => [
    ...sections(heads, 0.06).map((strip) => new Mesh(ribbon(strip, layer, 0.14), HALO)),
    ...sections(heads, 0).map((strip) => new Mesh(ribbon(strip, layer, 0.15), INK)),
  ]);
  return new Group().add(...meshes);
}
