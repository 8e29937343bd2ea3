/** Draws the 3D puzzle, and only when something has changed. */
import { Group, MathUtils, Mesh, PerspectiveCamera, Quaternion, WebGLRenderer } from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import type { Turn } from "../transport/description";
import { arrowFor } from "./arrow";
import { DISTANCE, eyeOf, HOME, REACH } from "./gestures";
import { stickerScale, type Puzzle } from "./puzzles";
import { solidOf } from "./solid";
import { BLACK, StickerMesh, type Look } from "./stickers";

const SPIN_TIME = 450;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** An animation: `at` is called with its progress, from 0 to 1. */
type Motion = { began: number; lasts: number; at: (part: number) => void };

export class CubeScene {
  #renderer: WebGLRenderer;
  #camera = new PerspectiveCamera(0, 1, DISTANCE - 4, DISTANCE + 4);
  #cube = new Group();
  #puzzle: Puzzle;
  /** The layers of the axis that turned last, each with its plastic and its stickers. */
  #layers: Group[] = [];
  #axis?: number;
  /** For each axis, the plastic of each layer. */
  #plastic: Mesh[][];
  #stickers: StickerMesh[];
  #arrow = new Group();
  #pointing?: Turn;
  #motions = new Map<"turn" | "spin", Motion>();
  #frame = 0;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement, puzzle: Puzzle) {
    this.#renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
    this.#camera.position.z = DISTANCE;
    this.#cube.quaternion.copy(HOME);
    this.#puzzle = puzzle;
    const { stickers } = solidOf(puzzle);
    const shapes = new Map();
    this.#stickers = stickers.map(
      (sticker) => new StickerMesh(sticker, shapes, stickerScale(puzzle)),
    );
    this.#plastic = puzzle.axes.map(({ layer_of, sources }) =>
      sources.map((_, layer) => {
        const corners = stickers.flatMap(({ outline }, at) =>
          layer_of[at] === layer ? outline : [],
        );
        return new Mesh(new ConvexGeometry(corners), BLACK);
      }),
    );
    this.#cutAcross(0);
    canvas.addEventListener("webglcontextrestored", () => this.#redraw());
  }

  #cutAcross(axis: number) {
    if (axis === this.#axis) return;
    this.#axis = axis;
    for (const layer of this.#layers) layer.removeFromParent();
    this.#layers = this.#plastic[axis].map((plastic) => new Group().add(plastic));
    this.#puzzle.axes[axis].layer_of.forEach((layer, sticker) =>
      this.#layers[layer].add(this.#stickers[sticker]),
    );
    this.#cube.add(...this.#layers);
  }

  get view(): Quaternion {
    return this.#cube.quaternion.clone();
  }

  set view(view: Quaternion) {
    this.#motions.delete("spin");
    this.#cube.quaternion.copy(view);
    this.point(this.#pointing);
    this.#redraw();
  }

  spinTo(view: Quaternion) {
    const from = this.view;
    if (from.angleTo(view) < 0.001) return;
    this.#move("spin", SPIN_TIME, (part) => {
      this.#cube.quaternion.slerpQuaternions(from, view, part);
      this.point(this.#pointing);
    });
  }

  resize(width: number, height: number) {
    const reach = REACH * Math.max(1, height / width);
    this.#camera.fov = 2 * MathUtils.radToDeg(Math.atan(reach / DISTANCE));
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();
    this.#renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.#redraw();
  }

  paint(looks: Look[]) {
    looks.forEach((look, sticker) => {
      if (this.#stickers[sticker].paint(look)) this.#redraw();
    });
  }

  point(turn: Turn | undefined) {
    if (!turn && !this.#pointing) return;
    this.#pointing = turn;
    this.#arrow.removeFromParent().children.forEach((mesh) => (mesh as Mesh).geometry.dispose());
    this.#arrow = turn ? arrowFor(this.#puzzle, turn, eyeOf(this.view)) : new Group();
    this.#cube.add(this.#arrow);
    this.#redraw();
  }

  /** Holds some layers part of the way round. */
  twist(turn: Turn) {
    this.#motions.delete("turn");
    this.#twist(turn, turn.steps);
  }

  /** Animates layers from an angle back to rest. A turn is drawn by recolouring, and then this. */
  settle(from: Turn, milliseconds: number) {
    this.#move("turn", milliseconds, (part) => this.#twist(from, from.steps * (1 - part)));
  }

  #twist(turn: Turn, steps: number) {
    this.#cutAcross(turn.axis);
    const angle = (2 * Math.PI * steps) / this.#puzzle.order;
    const axis = solidOf(this.#puzzle).axes[turn.axis];
    this.#layers.forEach((layer, at) =>
      layer.setRotationFromAxisAngle(axis, turn.layers.includes(at) ? angle : 0),
    );
    this.#redraw();
  }

  #move(kind: "turn" | "spin", lasts: number, at: Motion["at"]) {
    this.#motions.set(kind, { began: performance.now(), lasts: stillness.matches ? 0 : lasts, at });
    this.#redraw();
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      for (const [kind, { began, lasts, at }] of this.#motions) {
        const part = lasts ? Math.min(1, (performance.now() - began) / lasts) : 1;
        at(MathUtils.smoothstep(part, 0, 1));
        if (part === 1) this.#motions.delete(kind);
      }
      this.#arrow.visible = !this.#motions.has("turn");
      this.#renderer.render(this.#cube, this.#camera);
      this.#frame = 0;
      if (this.#motions.size) this.#redraw();
    });
  }

  dispose() {
    cancelAnimationFrame(this.#frame);
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }
}
