/** From what the browser can draw to what the scanner takes. */
import type { Pixels } from "../../transport/protocol";
import { IS_SITE } from "../../transport/task.svelte";

/** What shows through a transparent picture: neither black plastic nor a white sticker. */
const GREY = 128;

export const base64 = (bytes: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(bytes);
  });

/** One canvas serves every picture, as Safari limits the memory of all canvases together. */
const canvas = document.createElement("canvas");

/** Draws a picture with no side longer than `most`. The drawing lasts until the next. */
export function drawn(source: CanvasImageSource, size: [number, number], most: number) {
  const scale = Math.min(1, most / Math.max(...size));
  const [width, height] = size.map((side) => Math.max(1, Math.round(side * scale)));
  Object.assign(canvas, { width, height });
  const drawing = canvas.getContext("2d", { willReadFrequently: true })!;
  drawing.fillStyle = `rgb(${GREY} ${GREY} ${GREY})`;
  drawing.fillRect(0, 0, width, height);
  drawing.imageSmoothingQuality = "high";
  drawing.drawImage(source, 0, 0, width, height);
  return drawing;
}

/** Whether the picture left its last pixel undrawn, or has the backdrop's own colour there. */
export function endsBlank(drawing: CanvasRenderingContext2D) {
  const { data } = drawing.getImageData(canvas.width - 1, canvas.height - 1, 1, 1);
  return data.slice(0, 3).every((level) => level === GREY);
}

export async function pixelsOf(drawing: CanvasRenderingContext2D): Promise<Pixels> {
  const { width, height } = drawing.canvas;
  const { data } = drawing.getImageData(0, 0, width, height);
  return { width, height, rgba: IS_SITE ? data : await base64(new Blob([data])) };
}
