/**
 * What the scanner makes of a list of photos. Each is searched, and then all are joined. Any that
 * disagree on the cube's size are searched once more for that size, and all are joined again.
 */
import { untrack } from "svelte";
import { SvelteMap } from "svelte/reactivity";
import { say, words } from "../../state/settings.svelte";
import type { Failure, Grid, Scanned, Sighted } from "../../transport/protocol";
import { command, query } from "../../transport/task.svelte";
import { forScanner, pictureOf } from "./pictures";
import { needsSecondSearch } from "./sizes";
import { keyOf, type Shot } from "./state";

/** By `keyOf`. It outlives the screen, so that Undo and Back need no second search. */
const outcomes = new SvelteMap<string, Sighted | Failure>();

function sighted(shot: Shot) {
  const outcome = outcomes.get(keyOf(shot));
  return outcome && "sighting" in outcome ? outcome : undefined;
}

/** The size that the photos last agreed on. */
let agreed = $state(0);

/** A photo's second search, if that found a cube, and otherwise its first. */
function bestSighted(shot: Shot, size: number) {
  const again = sighted({ ...shot, size });
  return again?.size ? again : sighted(shot);
}

/** Why a photo can't be joined to the others, if it can't. */
export function faultOf(shot: Shot) {
  if (!pictureOf(shot.id)) return words().photoLost;
  const outcome = outcomes.get(keyOf(shot));
  if (!outcome || "sighting" in outcome) return;
  return outcome.problems.map(({ message }) => say(message)).join(" ");
}

/** There are none if no cube was found, and they are undefined until that is known. */
export const cornersOf = (shot: Shot) => shot.corners ?? bestSighted(shot, agreed)?.corners;

export function reading(shots: () => Shot[]) {
  const preparing = query("photos/prepare", () => ({}));

  const firsts = $derived(shots().map((shot) => (faultOf(shot) ? undefined : sighted(shot))));
  const requestFor = (all: (Sighted | undefined)[]) =>
    all.length && all.every(Boolean) ? { sightings: all.map((each) => each!.sighting) } : undefined;
  const firstJoin = query("photos/join", () => requestFor(firsts));
  const size = $derived(firstJoin.reply?.size ?? 0);
  const isAgain = $derived(
    needsSecondSearch(
      firsts.map((each) => each?.size ?? 0),
      size,
    ),
  );
  const again = $derived(shots().flatMap((shot, at) => (isAgain[at] ? [{ ...shot, size }] : [])));

  const next = $derived(
    preparing.busy
      ? undefined
      : [...shots(), ...again].find((shot) => pictureOf(shot.id) && !outcomes.has(keyOf(shot))),
  );
  const key = $derived(next && keyOf(next));
  const finding = command("photos/find", () => key);

  async function find(shot: Shot, signal: AbortSignal) {
    const photo = await forScanner(pictureOf(shot.id)!);
    if (signal.aborted) return;
    const request = { photo, corners: shot.corners ?? null, size: shot.size ?? null };
    finding.run(request, (reply) => outcomes.set(keyOf(shot), reply));
  }

  $effect(() => {
    if (!key) return;
    const wanted = new AbortController();
    untrack(() => find(next!, wanted.signal));
    return () => wanted.abort();
  });

  // The same corners would only be refused again, so the search goes on to the next photo.
  $effect(() => {
    const { failure } = finding;
    if (failure && failure.status !== "limit") untrack(() => outcomes.set(key!, failure));
  });

  // A change to the list is also a wish to go on after Cancel or a failure.
  $effect(() => {
    void shots();
    untrack(() => (finding.isCancelled || finding.failure) && finding.retry());
  });

  const secondJoin = query("photos/join", () => {
    if (next || !again.length) return;
    return requestFor(
      shots().map((shot, at) => (isAgain[at] ? bestSighted(shot, size) : firsts[at])),
    );
  });
  const joining = $derived(again.length ? secondJoin : firstJoin);

  const busy = $derived(
    shots().length > 0 &&
      (preparing.busy || joining.busy || (!!next && !finding.failure && !finding.isCancelled)),
  );

  /** The last reading stays drawn while the next is made, so that the screen doesn't blink. */
  let last = $state.raw<{ scanned: Scanned; keys: string[] }>();
  $effect.pre(() => {
    if (joining.reply) last = { scanned: joining.reply, keys: shots().map(keyOf) };
    else if (!busy) last = undefined;
  });
  $effect.pre(() => {
    agreed = last?.scanned.size ?? 0;
  });

  return {
    /** The request that is running or has stopped short, if any is. */
    get task() {
      return preparing.busy || !shots().length ? preparing : next ? finding : joining;
    },
    get isPreparing() {
      return preparing.busy;
    },
    get busy() {
      return busy;
    },
    /** Of just these photos with just these corners. Nothing else may be accepted. */
    get scanned() {
      return joining.reply;
    },
    /** The size that was read, or 0 while no photo shows a cube. */
    get size() {
      return last?.scanned.grids.some(({ corners }) => corners.length) ? last.scanned.size : 0;
    },
    get drawn() {
      return last?.scanned;
    },
    cellsOf: (shot: Shot): Grid["cells"] =>
      last?.scanned.grids[last.keys.indexOf(keyOf(shot))]?.cells ?? [],
  };
}
