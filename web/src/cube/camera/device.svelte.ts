/** The device's camera. It is on only while its component lives and the tab is in sight. */
import { untrack } from "svelte";
import { on } from "svelte/events";
import { createSubscriber } from "svelte/reactivity";
import { coarsePointer } from "../../ui/pointer";

export type CameraFault = "refused" | "missing" | "busy" | "stopped" | "insecure" | "unsupported";

/** By the name of getUserMedia's error. Any other means that the camera wouldn't start. */
const FAULTS: Record<string, CameraFault> = {
  NotAllowedError: "refused",
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};
/** A wide picture would leave the cube fewer of a frame's pixels. These are only wishes. */
const SHAPE = { width: 960, height: 720 };
const REAR: MediaTrackConstraints = { facingMode: "environment" };

const watchVisibility = createSubscriber((update) => on(document, "visibilitychange", update));
const isInSight = () => (watchVisibility(), !document.hidden);

/** The camera that the user has switched to, for the next scan too. */
let chosen = $state.raw(REAR);

export function camera(onfault: (fault: CameraFault) => void) {
  let stream = $state.raw<MediaStream>();
  let ids = $state.raw<string[]>([]);
  let couldNotSwitch = $state(false);
  /** The last camera switched to, so that the next switch passes one that wouldn't start. */
  let tried: string | undefined;

  const settings = $derived(stream?.getVideoTracks()[0].getSettings());

  async function start(wanted: MediaTrackConstraints, signal: AbortSignal) {
    const { mediaDevices } = navigator;
    if (!mediaDevices) return onfault(isSecureContext ? "unsupported" : "insecure");
    let started: MediaStream;
    try {
      started = await mediaDevices.getUserMedia({ video: { ...SHAPE, ...wanted } });
    } catch (error) {
      if (signal.aborted) return;
      if (wanted === REAR) onfault(FAULTS[(error as Error).name] ?? "busy");
      else [chosen, couldNotSwitch] = [REAR, true];
      return;
    }
    const [track] = started.getVideoTracks();
    // The user may answer the browser's question after leaving.
    if (signal.aborted) return track.stop();
    signal.addEventListener("abort", () => track.stop());
    track.addEventListener("ended", () => onfault("stopped"), { signal });
    stream = started;
    // Browsers list the cameras only once one is allowed.
    const devices = await mediaDevices.enumerateDevices();
    ids = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  }

  $effect(() => {
    if (!isInSight()) return;
    const [wanted, use] = [chosen, new AbortController()];
    // Not at once, since a fault changes the screen, which is still being drawn.
    queueMicrotask(() => use.signal.aborted || untrack(() => start(wanted, use.signal)));
    return () => {
      use.abort();
      stream = undefined;
    };
  });

  return {
    get stream() {
      return stream;
    },
    /** People expect a mirror of any camera that faces them. A webcam doesn't say where it faces. */
    get isMirrored() {
      return settings?.facingMode !== "environment";
    },
    get canSwitch() {
      return ids.length > 1;
    },
    get couldNotSwitch() {
      return couldNotSwitch;
    },
    /** A phone lists each of its rear lenses, so it switches between front and rear instead. */
    switch() {
      if (!settings) return;
      const { facingMode, deviceId } = settings;
      const from = couldNotSwitch ? tried : deviceId;
      const others = [...ids, ...ids].slice(ids.indexOf(from!) + 1);
      tried = others.find((id) => id !== deviceId);
      couldNotSwitch = false;
      chosen =
        facingMode && coarsePointer.current
          ? { facingMode: facingMode === "user" ? "environment" : "user" }
          : { deviceId: { exact: tried } };
    },
  };
}
