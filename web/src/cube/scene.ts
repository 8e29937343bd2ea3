/** Draws the 3D cube, and only when something has changed. */
import {
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  PerspectiveCamera,
  Quaternion,
  Vector3,
  WebGLRenderer,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { arrowFor } from "./arrow";
import { PLASTIC } from "./colours";
import { AXES, isCarried, QUARTER, STICKERS, type Turn } from "./geometry";
import { DISTANCE, HOME, REACH } from "./gestures";
import { materialFor, STICKER_SHAPE, type Look } from "./stickers";

const BODY = new RoundedBoxGeometry(1, 1, 1, 2, 0.05);
const BLACK = new MeshBasicMaterial({ color: PLASTIC });
const SPIN_TIME = 450;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Something that moves: `at` is called with 0 to 1. */
type Motion = { began: number; lasts: number; at: (part: number) => void };

export class CubeScene {
  #renderer: WebGLRenderer;
  #camera = new PerspectiveCamera(0, 1, DISTANCE - 4, DISTANCE + 4);
  #cube = new Group();
  /** Each piece and sticker hangs from a pivot at the cube's centre. */
  #parts: { piece: Vector3; pivot: Group }[] = [];
  #stickers: Mesh[];
  #arrow = new Group();
  #pointing?: Turn;
  #motions = new Map<"turn" | "spin", Motion>();
  #frame = 0;

  /** Throws where there is no WebGL. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
    this.#camera.position.z = DISTANCE;
    this.#cube.quaternion.copy(HOME);
    for (let at = 0; at < 27; at++) {
      const piece = new Vector3(...[1, 3, 9].map((size) => (Math.floor(at / size) % 3) - 1));
      this.#add(new Mesh(BODY, BLACK), piece).position.copy(piece);
    }
    this.#stickers = STICKERS.map(({ piece, normal, up, right, centre }) => {
      const mesh = this.#add(new Mesh(STICKER_SHAPE), piece);
      mesh.position.copy(centre).addScaledVector(normal, 0.005);
      mesh.setRotationFromMatrix(new Matrix4().makeBasis(right, up, normal));
      return mesh;
    });
    canvas.addEventListener("webglcontextrestored", () => this.#redraw());
  }

  #add(mesh: Mesh, piece: Vector3) {
    const pivot = new Group().add(mesh);
    this.#parts.push({ piece, pivot });
    this.#cube.add(pivot);
    return mesh;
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
    looks.map(materialFor).forEach((material, sticker) => {
      if (this.#stickers[sticker].material !== material) this.#redraw();
      this.#stickers[sticker].material = material;
    });
  }

  point(turn: Turn | undefined) {
    if (!turn && !this.#pointing) return;
    this.#pointing = turn;
    this.#arrow.removeFromParent().children.forEach((mesh) => (mesh as Mesh).geometry.dispose());
    const eye = new Vector3(0, 0, 1).applyQuaternion(this.view.invert());
    this.#arrow = turn ? arrowFor(turn, eye) : new Group();
    this.#cube.add(this.#arrow);
    this.#redraw();
  }

  /** Holds some layers part of the way round. */
  twist(turn: Turn) {
    this.#motions.delete("turn");
    this.#twist(turn, turn.quarters);
  }

  /** Lets layers run home from part of the way round. So a turn is painted first, then shown. */
  settle(from: Turn, milliseconds: number) {
    this.#move("turn", milliseconds, (part) => this.#twist(from, from.quarters * (1 - part)));
  }

  #twist(turn: Turn, quarters: number) {
    for (const { piece, pivot } of this.#parts) {
      const angle = isCarried(piece, turn) ? quarters * QUARTER : 0;
      pivot.setRotationFromAxisAngle(AXES[turn.axis], angle);
    }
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
