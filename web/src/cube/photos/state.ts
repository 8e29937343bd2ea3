/** The list of photos, which is part of the cube's state, and everything that can change it. */
import { changed, undone, type Undoable } from "../../state/undo";
import type { Point, Scanned } from "../../transport/protocol";

export const MOST_PHOTOS = 12;

/** `id` names its picture. `corners` are those that the user has placed, on a cube of `size`. */
export type Shot = { id: string; corners?: Point[]; size?: number };

export type Photos = Undoable<{ shots: Shot[] }> & {
  /** The id of the photo that is shown large. */
  selected?: string;
  isAdjusting: boolean;
  /** Whether a solution has been opened since they last changed. The next cube starts with none. */
  areSpent?: boolean;
};

export const NONE: Photos = { present: { shots: [] }, past: [], isAdjusting: false };

/** Equal for the same picture with the same corners. */
export const keyOf = ({ id, corners, size }: Shot) => `${id} ${corners} ${size}`;

export const selectedIn = ({ present: { shots }, selected }: Photos) =>
  shots.find(({ id }) => id === selected) ?? shots.at(-1);

export const has = ({ present }: Photos, id?: string) =>
  present.shots.some((shot) => shot.id === id);

export const select = (photos: Photos, selected?: string): Photos => ({
  ...photos,
  selected,
  isAdjusting: photos.isAdjusting && selected === selectedIn(photos)?.id,
});

export const adjust = (photos: Photos, isAdjusting: boolean): Photos => ({
  ...photos,
  selected: selectedIn(photos)?.id,
  isAdjusting,
});

/** A photo that arrives while a grid is being adjusted doesn't take its place on the screen. */
export function add(photos: Photos, id: string, replaces?: string): Photos {
  const { shots } = photos.present;
  const at = shots.findIndex((shot) => shot.id === replaces);
  const added = changed(photos, { shots: at < 0 ? [...shots, { id }] : shots.with(at, { id }) });
  return photos.isAdjusting && photos.selected !== replaces ? added : select(added, id);
}

export const remove = (photos: Photos, id: string): Photos =>
  changed(select(photos), { shots: photos.present.shots.filter((shot) => shot.id !== id) });

export const clear = (photos: Photos): Photos => changed(adjust(photos, false), { shots: [] });

/** With no corners, the scanner looks for the cube. */
export const place = (photos: Photos, id: string, corners?: Point[], size?: number): Photos =>
  changed(photos, {
    shots: photos.present.shots.map((shot) => (shot.id === id ? { id, corners, size } : shot)),
  });

/** The numbers of the photos whose grid the user placed, where that may be why a reading is bad. */
export function suspectGrids(shots: Shot[], { status, grids }: Scanned): number[] {
  const isSuspect = ({ corners }: Shot, at: number) =>
    corners && (status === "unsolvable" || grids[at]?.cells.some(({ doubtful }) => doubtful));
  return shots.flatMap((shot, at) => (isSuspect(shot, at) ? [at + 1] : []));
}

/** It shows the photo that it has changed or brought back. */
export function undo(photos: Photos): Photos {
  const before = undone(photos);
  const now = photos.present.shots.map(keyOf);
  const restored = before.present.shots.findLast((shot) => !now.includes(keyOf(shot)));
  const selected = restored?.id ?? (has(before, photos.selected) ? photos.selected : undefined);
  return { ...before, selected, isAdjusting: photos.isAdjusting && selected === photos.selected };
}
