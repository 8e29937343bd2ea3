/** A live scan: sends a video's frames one at a time, and keeps what there is to show of it. */
import type { Grid, Scanned, Text } from "../../transport/protocol";
import { command, query } from "../../transport/task.svelte";
import { drawn, pixelsOf } from "../scanning/pixels";
import { steadied } from "./steady";

const MOST_PIXELS = 480;
/** Milliseconds: between two frames, that advice stays, and that a warning outlasts its cause. */
const [FRAME_TIME, ADVICE_TIME, WARNING_TIME] = [80, 1500, 5000];

/** A grid, in the pixels of a frame of this size. */
export type Outline = { grid: Grid; width: number; height: number };

const newPicture = (video: HTMLVideoElement) =>
  new Promise((shown) => video.requestVideoFrameCallback(shown));

/** `video` is the element while it plays the camera. A new `scanner` starts afresh. */
export function scan(
  scanner: () => string,
  cubeSize: () => number | null,
  video: () => HTMLVideoElement | undefined,
  onwhole: (scanned: Scanned) => void,
) {
  const preparing = query("photos/prepare", () => ({}));
  const reading = command("camera/frame");

  let latest = $state.raw<Scanned>();
  let advice = $state.raw<Text>();
  let outline = $state.raw<Outline>();
  let warnings = $state.raw<Text[]>([]);
  let steadyAdvice = steadied<Text>(ADVICE_TIME);
  let warnedAt = 0;

  $effect(() => {
    void scanner();
    [latest, advice, warnings] = [undefined, undefined, []];
    steadyAdvice = steadied(ADVICE_TIME);
  });

  function show(scanned: Scanned, width: number, height: number) {
    const now = performance.now();
    const [grid] = scanned.grids;
    if (grid.corners.length) outline = { grid, width, height };
    if (scanned.problems.length) {
      [warnings, warnedAt] = [scanned.problems.map(({ message }) => message), now];
    } else if (now > warnedAt + WARNING_TIME) warnings = [];
    advice = steadyAdvice(scanned.advice, now, scanned.needed !== latest?.needed);
    latest = scanned;
  }

  async function send(source: HTMLVideoElement, id: string, signal: AbortSignal) {
    if (signal.aborted) return;
    // No picture may count as evidence twice. The wait for the next runs while this one is read.
    const pause = new Promise((over) => setTimeout(over, FRAME_TIME));
    const next = Promise.all([newPicture(source), pause]);
    const size: [number, number] = [source.videoWidth, source.videoHeight];
    const frame = await pixelsOf(drawn(source, size, MOST_PIXELS));
    if (signal.aborted) return;
    reading.run({ scanner: id, frame, size: cubeSize() }, (scanned) => {
      if (scanned.cube) return onwhole(scanned);
      show(scanned, frame.width, frame.height);
      next.then(() => send(source, id, signal));
    });
  }

  $effect(() => {
    const [source, id] = [video(), scanner()];
    if (!source || !preparing.reply) return;
    const wanted = new AbortController();
    newPicture(source).then(() => send(source, id, wanted.signal));
    return () => {
      wanted.abort();
      reading.clear();
      outline = undefined;
    };
  });

  return {
    /** A frame's own progress would only flicker, so its task counts once it has failed. */
    get task() {
      return reading.failure ? reading : preparing;
    },
    get latest() {
      return latest;
    },
    get advice() {
      return advice;
    },
    /** Of the last frame that showed a cube. */
    get outline() {
      return outline;
    },
    get warnings() {
      return warnings;
    },
  };
}
