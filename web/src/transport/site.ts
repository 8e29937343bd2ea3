/** The transport of the static site: the same Python, in a worker. */
import { keepScanner, keepSite } from "./offline";
import type { Failure, Message, Transport } from "./protocol";
import { fetchScanner, needsScanner } from "./scanner";

/**
 * A busy worker hears no messages, and a static host can't allow shared memory. So each request
 * comes with the address of an empty blob, which the worker looks up as it searches: revoking the
 * address cancels the request.
 */
export type Order = ({ ticket: string; name: string } & Packed) | { scanner: ArrayBuffer };
type Packed = { request: string; pixels?: Uint8ClampedArray };
export type News =
  | { running: true }
  | { ready: true }
  | { idle: true }
  | { broken: string }
  | { ticket: string; message: string };
type Hear = (message: Message) => void;

/** A worker that has failed, to load or later, is replaced at the next request. */
let toPresentWorker: Transport | undefined;

export const toWorker: Transport = (...order) => (toPresentWorker ??= startWorker())(...order);

/** Starts the first worker, and resolves once that has begun or failed. */
export function startEarly() {
  addEventListener("appinstalled", keepScanner);
  return new Promise<void>((announce) => (toPresentWorker = startWorker(announce)));
}

/** A picture's megabytes go beside the JSON, which would have to carry them as base64. */
function pack(fields: unknown): Packed {
  let pixels: Packed["pixels"];
  const request = JSON.stringify(fields, (_, value) =>
    value instanceof Uint8ClampedArray ? void (pixels = value) : value,
  );
  return { request, pixels };
}

function startWorker(announce = () => {}): Transport {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const unanswered = new Map<string, { listen: Hear; reject: (cause: unknown) => void }>();
  const giveScanner = scannerFor(worker);
  let ready = false;

  function giveUp(cause: unknown) {
    announce();
    worker.terminate();
    toPresentWorker = undefined;
    for (const { reject } of unanswered.values()) reject(cause);
  }

  worker.onerror = giveUp;
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    if ("ticket" in data) unanswered.get(data.ticket)?.listen(JSON.parse(data.message));
    else if ("broken" in data) giveUp(new Error(data.broken));
    else if ("running" in data) announce();
    else if ("ready" in data) ready = true;
    // Not sooner, or the same files would be downloaded twice at once, and delay the first answer.
    else keepSite();
  };

  return (name, request, signal, hear) => {
    const ticket = URL.createObjectURL(new Blob());
    const send = () => worker.postMessage({ ticket, name, ...pack(request) } satisfies Order);
    return new Promise<void>((resolve, reject) => {
      function listen(message: Message) {
        hear(message);
        if (!("progress" in message)) resolve();
      }
      const isBehind = unanswered.size > 0;
      unanswered.set(ticket, { listen, reject });
      signal.addEventListener("abort", () => resolve());
      if (needsScanner(name)) {
        giveScanner(hear).then((failure) => {
          if (unanswered.has(ticket)) failure ? listen({ failure }) : send();
        });
      } else {
        if (!ready || isBehind) hear({ progress: { phase: ready ? "waiting" : "loading" } });
        send();
      }
    }).finally(() => {
      unanswered.delete(ticket);
      URL.revokeObjectURL(ticket);
    });
  };
}

/** All who want the scanner share one download. After a failure, the next of them starts another. */
function scannerFor(worker: Worker): (hear: Hear) => Promise<Failure | undefined> {
  const waiting = new Set<Hear>();
  let download: Promise<Failure | undefined> | undefined;
  let fraction = 0;
  let isGiven = false;
  const report = (hear: Hear) => hear({ progress: { phase: "preparing", fraction } });

  async function give() {
    fraction = 0;
    const scanner = await fetchScanner((fetched) => {
      fraction = fetched;
      waiting.forEach(report);
    });
    waiting.clear();
    download = undefined;
    if (!(scanner instanceof ArrayBuffer)) return scanner;
    worker.postMessage({ scanner } satisfies Order, [scanner]);
    isGiven = true;
    keepScanner();
  }

  return async (hear) => {
    if (isGiven) return;
    download ??= give();
    waiting.add(hear);
    report(hear);
    return download;
  };
}
