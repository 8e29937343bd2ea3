/** The transport of the static site: the same Python, in a worker. */
import type { Message, Transport } from "./protocol";

/**
 * A busy worker hears no messages, and a static host can't allow shared memory. So each request
 * comes with the address of an empty blob, which the worker looks up as it searches: revoking the
 * address cancels the request.
 */
export type Order = { ticket: string; name: string; request: string };
export type News = { ready: true } | { broken: string } | { ticket: string; message: string };

/** A worker that has failed, to load or later, is replaced at the next request. */
export function toWorker(): Transport {
  let send: Transport | undefined = startWorker(() => (send = undefined));
  return (...order) => (send ??= startWorker(() => (send = undefined)))(...order);
}

function startWorker(onbroken: () => void): Transport {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const listeners = new Map<string, (message: Message) => void>();
  let ready = false;

  const broken = new Promise<never>((_, reject) => {
    worker.onerror = reject;
    worker.onmessage = ({ data }: MessageEvent<News>) => {
      if ("ticket" in data) listeners.get(data.ticket)?.(JSON.parse(data.message));
      else if ("broken" in data) reject(new Error(data.broken));
      else {
        ready = true;
        // Not sooner, or the same files would be downloaded twice at once.
        navigator.serviceWorker?.register("offline.js");
      }
    };
  });
  broken.catch(() => {
    worker.terminate();
    onbroken();
  });

  return async (name, request, signal, hear) => {
    if (!ready || listeners.size) hear({ progress: { phase: ready ? "waiting" : "loading" } });
    const ticket = URL.createObjectURL(new Blob());
    const over = new Promise<void>((resolve) => {
      signal.addEventListener("abort", () => resolve());
      listeners.set(ticket, (message) => {
        hear(message);
        if (!("progress" in message)) resolve();
      });
    });
    worker.postMessage({ ticket, name, request: JSON.stringify(request) } satisfies Order);
    try {
      await Promise.race([over, broken]);
    } finally {
      listeners.delete(ticket);
      URL.revokeObjectURL(ticket);
    }
  };
}
