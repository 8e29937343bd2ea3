/**
 * The photos' pictures, which are too large to be in the state. The tab keeps them as JPEGs through
 * a reload, since a phone may discard the page while its camera app is in front.
 */
import { SvelteMap } from "svelte/reactivity";
import type { Photo, Picture } from "../../transport/protocol";
import { IS_SITE } from "../../transport/task.svelte";
import { drawn, endsBlank, pixelsOf } from "../scanning/pixels";
import { isCutShort } from "./endings";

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

/**
 * Rejects if the browser can't read the file. It applies the EXIF orientation by itself.
 * An element is decoded only at the size that it is drawn at, in half the time of an ImageBitmap.
 */
async function decoded<T>(src: string, use: (drawing: CanvasRenderingContext2D) => T | Promise<T>) {
  const image = new Image();
  await new Promise((onload, onerror) => Object.assign(image, { onload, onerror, src }));
  return use(drawn(image, [image.naturalWidth, image.naturalHeight], MOST_PIXELS));
}

const photoOf = ({ canvas }: CanvasRenderingContext2D): Photo => ({
  picture: canvas.toDataURL("image/jpeg", QUALITY).slice(JPEG.length),
  width: canvas.width,
  height: canvas.height,
});

export async function shrink(file: Blob): Promise<Photo> {
  if (isCutShort(new Uint8Array(await file.arrayBuffer()))) throw new Error("It is cut short.");
  const address = URL.createObjectURL(file);
  const { photo, mayBeCut } = await decoded(address, (drawing) => ({
    photo: photoOf(drawing),
    mayBeCut: endsBlank(drawing),
  })).finally(() => URL.revokeObjectURL(address));
  // An element draws what it can of a damaged file, where in Chromium this rejects.
  if (mayBeCut) (await createImageBitmap(file)).close();
  return photo;
}

export const shrinkOpened = (photo: Photo) => decoded(addressOf(photo), photoOf);

/** The latest is kept: it is decoded ahead of its turn, and read again at each move of its grid. */
let latest: { photo: Photo; pixels: Promise<Picture> } | undefined;

/** The site has no decoder but the browser's. Over Wi-Fi, the JPEG is a twentieth of the pixels. */
export async function forScanner(photo: Photo): Promise<Picture> {
  if (!IS_SITE) return photo.picture;
  if (latest?.photo !== photo) latest = { photo, pixels: decoded(addressOf(photo), pixelsOf) };
  return latest.pixels;
}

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
