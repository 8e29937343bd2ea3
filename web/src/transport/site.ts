/** The transport of the static site: the same Python, in a worker. */
import { keepScanner, keepSite } from "./offline";
import type { Failure, Message, Transport } from "./protocol";
import { fetchScanner, needsScanner } from "./scanner";

/**
 * A busy worker hears no messages, and a static host can't allow shared memory. So each request
 * comes with the address of an empty blob, which the worker looks up as it searches: revoking the
 * address cancels the request.
 */
export type Order = { ticket: string; name: string; request: string } | { scanner: ArrayBuffer };
export type News =
  { running: true } | { ready: true } | { broken: string } | { ticket: string; message: string };
type Hear = (message: Message) => void;

let announce: () => void;
/**
 * A worker can't begin while the page is busy. So the page waits for this before it first draws,
 * and Python then loads during that drawing instead of after it.
 */
export const workerHasBegun = new Promise<void>((resolve) => (announce = resolve));

/** A worker that has failed, to load or later, is replaced at the next request. */
export function toWorker(): Transport {
  addEventListener("appinstalled", keepScanner);
  let send: Transport | undefined = startWorker(() => (send = undefined));
  return (...order) => (send ??= startWorker(() => (send = undefined)))(...order);
}

function startWorker(onbroken: () => void): Transport {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const unanswered = new Map<string, { listen: Hear; reject: (cause: unknown) => void }>();
  const giveScanner = scannerFor(worker);
  let ready = false;

  function giveUp(cause: unknown) {
    announce();
    worker.terminate();
    onbroken();
    for (const { reject } of unanswered.values()) reject(cause);
  }

  worker.onerror = giveUp;
  worker.onmessage = ({ data }: MessageEvent<News>) => {
    if ("ticket" in data) unanswered.get(data.ticket)?.listen(JSON.parse(data.message));
    else if ("broken" in data) giveUp(new Error(data.broken));
    else if ("running" in data) announce();
    else {
      ready = true;
      // Not sooner, or the same files would be downloaded twice at once.
      keepSite();
    }
  };

  return (name, request, signal, hear) => {
    const ticket = URL.createObjectURL(new Blob());
    const send = () =>
      worker.postMessage({ ticket, name, request: JSON.stringify(request) } satisfies Order);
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
