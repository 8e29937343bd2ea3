/** A live scan: sends a video's frames one at a time, and keeps what there is to show of it. */
import { untrack } from "svelte";
import type { Grid, Scanned, Text } from "../../transport/protocol";
import { command, query } from "../../transport/task.svelte";
import { drawn, pixelsOf } from "../scanning/pixels";
import { steadied } from "./steady";

const MOST_PIXELS = 480;
/** Milliseconds: between two frames, that advice stays, and that a warning outlasts its cause. */
const [FRAME_TIME, ADVICE_TIME, WARNING_TIME] = [80, 1500, 5000];
/** Milliseconds for which the outline outlasts a frame with no cube. */
const OUTLINE_TIME = 300;

/** A grid, in the pixels of a frame of this size. */
export type Outline = { grid: Grid; width: number; height: number };

/** `video` is the element while it plays the camera. A new `scanner` starts afresh. */
export function scan(
  scanner: () => string,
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
  let [outlinedAt, warnedAt] = [0, 0];

  $effect(() => {
    void scanner();
    [latest, advice, warnings] = [undefined, undefined, []];
    steadyAdvice = steadied(ADVICE_TIME);
  });

  function show(scanned: Scanned, width: number, height: number) {
    const now = performance.now();
    const [grid] = scanned.grids;
    if (grid.corners.length) [outline, outlinedAt] = [{ grid, width, height }, now];
    else if (now > outlinedAt + OUTLINE_TIME) outline = undefined;
    if (scanned.problems.length) {
      [warnings, warnedAt] = [scanned.problems.map(({ message }) => message), now];
    } else if (now > warnedAt + WARNING_TIME) warnings = [];
    advice = steadyAdvice(scanned.advice, now, scanned.needed !== latest?.needed);
    latest = scanned;
  }

  /** Waits for a new picture, so that none counts as evidence twice. */
  async function sendNext(source: HTMLVideoElement, id: string, signal: AbortSignal) {
    await new Promise((shown) => source.requestVideoFrameCallback(shown));
    if (signal.aborted) return;
    const pause = new Promise((over) => setTimeout(over, FRAME_TIME));
    const size: [number, number] = [source.videoWidth, source.videoHeight];
    const frame = await pixelsOf(drawn(source, size, MOST_PIXELS));
    if (signal.aborted) return;
    reading.run({ scanner: id, frame }, (scanned) => {
      if (scanned.cube) return onwhole(scanned);
      show(scanned, frame.width, frame.height);
      pause.then(() => sendNext(source, id, signal));
    });
  }

  $effect(() => {
    const [source, id] = [video(), scanner()];
    if (!source || !preparing.reply) return;
    const wanted = new AbortController();
    untrack(() => sendNext(source, id, wanted.signal));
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
    get outline() {
      return reading.failure ? undefined : outline;
    },
    get warnings() {
      return warnings;
    },
  };
}
