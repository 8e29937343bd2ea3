/** The stickers of the 3D puzzle. No light falls on them, so their colours are exact. */
import {
  CanvasTexture,
  Group,
  Mesh,
  MeshBasicMaterial,
  Shape,
  ShapeGeometry,
  SRGBColorSpace,
  Vector2,
  type MeshBasicMaterialParameters,
} from "three";
import { inkOn, PAINT, PLASTIC } from "./colours";
import { roomIn, rounded } from "./outlines";
import type { Solid } from "./solid";

export type Look = { colour: string; letter: string; frame?: string };
type Shapes = Map<string, ShapeGeometry>;

const [MARGIN, BEND, PIXELS] = [0.07, 0.15, 128];
export const BLACK = new MeshBasicMaterial({ color: PLASTIC });

/** A sticker in its place. It may have a frame, with a dark line inside that. */
export class StickerMesh extends Group {
  #plain: Mesh;
  #framed: Group;
  #inner: Mesh;

  /** Stickers of one shape share their geometry, through `shapes`. `grain` scales the margins. */
  constructor(sticker: Solid["stickers"][number], shapes: Shapes, grain: number) {
    super();
    const { outline, centre, upright } = sticker;
    const flat = outline.map((corner) => {
      const { x, y } = corner.clone().sub(centre).applyQuaternion(upright.clone().invert());
      return new Vector2(x, y);
    });
    const room = roomIn(flat);

    const name = `${flat.flatMap(({ x, y }) => [x, y].map((at) => Math.round(1000 * at)))}`;

    function geometryOf(margin: number, height: number) {
      // Drawn with its widest circle in the unit square, so that a letter's texture sits there.
      const points = rounded(flat, grain * margin, grain * BEND * (1 - (grain * margin) / room));
      const shape = new Shape(points.map((at) => at.divideScalar(2 * room).addScalar(0.5)));
      const geometry = new ShapeGeometry(shape).translate(-0.5, -0.5, 0);
      return geometry.scale(2 * room, 2 * room, 1).translate(0, 0, height);
    }

    function layer(margin: number, height: number, material?: MeshBasicMaterial) {
      const key = `${name} ${margin}`;
      if (!shapes.has(key)) shapes.set(key, geometryOf(margin, height));
      return new Mesh(shapes.get(key), material);
    }

    this.#plain = layer(MARGIN, 0.005);
    this.#inner = layer(MARGIN + 0.13, 0.015);
    this.#framed = new Group().add(layer(MARGIN + 0.085, 0.01, BLACK), this.#inner);
    this.add(this.#plain, this.#framed);
    this.position.copy(centre);
    this.quaternion.copy(upright);
  }

  /** Returns whether it now looks different. */
  paint(look: Look): boolean {
    const material = materialFor(look);
    const outer = look.frame ? materialOf(look.frame, () => ({ color: look.frame })) : material;
    const isSame = this.#inner.material === material && this.#plain.material === outer;
    this.#plain.material = outer;
    this.#inner.material = material;
    this.#framed.visible = !!look.frame;
    return !isSame;
  }
}

function picture({ colour, letter }: Look) {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d")!;
  pen.fillStyle = PAINT[colour];
  pen.fillRect(0, 0, PIXELS, PIXELS);
  pen.font = `800 60px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { fillStyle: inkOn(colour), textAlign: "center", textBaseline: "middle" });
  pen.fillText(letter, PIXELS / 2, PIXELS / 2 + 4);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

const materials = new Map<string, MeshBasicMaterial>();

function materialOf(key: string, paint: () => MeshBasicMaterialParameters): MeshBasicMaterial {
  if (!materials.has(key)) materials.set(key, new MeshBasicMaterial(paint()));
  return materials.get(key)!;
}

const materialFor = (look: Look) =>
  materialOf(look.colour + look.letter, () =>
    look.letter ? { map: picture(look) } : { color: PAINT[look.colour] },
  );
