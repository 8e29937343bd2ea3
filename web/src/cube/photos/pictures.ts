/**
 * The photos' pictures, which are too large to be in the state. The tab keeps them as JPEGs through
 * a reload, since a phone may discard the page while its camera app is in front.
 */
import { SvelteMap } from "svelte/reactivity";
import type { Photo, Picture } from "../../transport/protocol";
import { IS_SITE } from "../../transport/task.svelte";
import { bytesOf, drawn, pixelsOf } from "../scanning/pixels";

const KEY = "unshuffle-pictures";
const [MOST_PIXELS, QUALITY] = [1280, 0.9];
/** For Undo. */
const MOST_KEPT = 100;
/** Browsers give a tab about five million characters, which the saved visits share. */
const MOST_SAVED_CHARACTERS = 4_000_000;
const JPEG = "data:image/jpeg;base64,";

function recall(): [string, Photo][] {
  try {
    return JSON.parse(sessionStorage[KEY]);
  } catch {
    return [];
  }
}

/** By id, the most recently used last. */
const pictures = new SvelteMap(recall());

export const pictureOf = (id: string) => pictures.get(id);
export const addressOf = ({ picture }: Photo) => JPEG + picture;

/** Rejects if the browser can't decode the file. It applies the EXIF orientation by itself. */
async function decoded<T>(file: Blob, use: (drawing: CanvasRenderingContext2D) => T) {
  const bitmap = await createImageBitmap(file);
  const drawing = drawn(bitmap, [bitmap.width, bitmap.height], MOST_PIXELS);
  bitmap.close();
  return use(drawing);
}

export const shrink = (file: Blob): Promise<Photo> =>
  decoded(file, ({ canvas }) => ({
    picture: canvas.toDataURL("image/jpeg", QUALITY).slice(JPEG.length),
    width: canvas.width,
    height: canvas.height,
  }));

/** The site has no decoder but the browser's. Over Wi-Fi, the JPEG is a twentieth of the pixels. */
export const forScanner = async ({ picture }: Photo): Promise<Picture> =>
  IS_SITE ? decoded(bytesOf(picture), pixelsOf) : picture;

/** The same picture gets the same id. */
export const idOf = ({ picture }: Photo) =>
  [...pictures].find(([, kept]) => kept.picture === picture)?.[0] ?? `${Math.random()}`;

export function keepPicture(id: string, photo: Photo) {
  pictures.delete(id);
  pictures.set(id, photo);
}

/** Saves those in use, and as many of the latest others as fit. */
export function savePictures(inUse: string[]) {
  for (const id of inUse) if (pictures.has(id)) keepPicture(id, pictures.get(id)!);
  for (const id of [...pictures.keys()].slice(0, -MOST_KEPT)) pictures.delete(id);
  let room = MOST_SAVED_CHARACTERS;
  const saved = [...pictures].reverse().filter(([, { picture }]) => (room -= picture.length) >= 0);
  try {
    sessionStorage[KEY] = JSON.stringify(saved.reverse());
  } catch {
    // A browser that refuses storage keeps them until a reload.
  }
}
