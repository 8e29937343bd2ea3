/** The stickers of the 3D cube. No light falls on them, so their colours are exact. */
import { CanvasTexture, MeshBasicMaterial, Shape, ShapeGeometry, SRGBColorSpace } from "three";
import { inkOn, PAINT, PLASTIC, WRONG } from "./colours";

export type Look = { colour: string; letter: string; wrong: boolean };

const [HALF, ROUND, PIXELS] = [0.43, 0.12, 128];

function roundedSquare() {
  const shape = new Shape();
  for (let corner = 0; corner < 4; corner++) {
    const from = (corner * Math.PI) / 2;
    const [x, y] = [Math.cos, Math.sin].map((part) => Math.sign(part(from + 0.1)) * (HALF - ROUND));
    shape.absarc(x + 0.5, y + 0.5, ROUND, from, from + Math.PI / 2);
  }
  // Drawn within the unit square and then centred, so that a texture covers it.
  return new ShapeGeometry(shape, 5).translate(-0.5, -0.5, 0);
}

export const STICKER_SHAPE = roundedSquare();

function picture({ colour, letter, wrong }: Look) {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d")!;
  const frames: [string, number][] = wrong
    ? [
        [WRONG, 0],
        [PLASTIC, 20],
        [PAINT[colour], 26],
      ]
    : [[PAINT[colour], 0]];
  for (const [paint, inset] of frames) {
    pen.fillStyle = paint;
    pen.beginPath();
    pen.roundRect(inset, inset, PIXELS - 2 * inset, PIXELS - 2 * inset, inset / 2);
    pen.fill();
  }
  pen.font = `800 60px ${getComputedStyle(document.body).fontFamily}`;
  Object.assign(pen, { fillStyle: inkOn(colour), textAlign: "center", textBaseline: "middle" });
  pen.fillText(letter, PIXELS / 2, PIXELS / 2 + 4);
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

const materials = new Map<string, MeshBasicMaterial>();

export function materialFor(look: Look): MeshBasicMaterial {
  const key = JSON.stringify(look);
  if (!materials.has(key)) {
    const isPlain = !look.letter && !look.wrong;
    const paint = isPlain ? { color: PAINT[look.colour] } : { map: picture(look) };
    materials.set(key, new MeshBasicMaterial(paint));
  }
  return materials.get(key)!;
}
