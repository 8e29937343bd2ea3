/** One request at a time, with its progress and outcome as state that a component can draw. */
import { untrack } from "svelte";
import { en } from "../words/en";
import { ja } from "../words/ja";
import type { Failure, Message, Name, Progress, Reply, Request } from "./protocol";
import { toServer } from "./server";
import { startWorker } from "./site";

export const IS_SITE = import.meta.env.MODE === "site";

const transport = IS_SITE ? startWorker() : toServer;
const lost = IS_SITE ? "notLoaded" : "noServer";
const UNREACHABLE: Failure = {
  status: "limit",
  problems: [{ message: { en: en[lost], ja: ja[lost] }, stickers: [] }],
};

export class Task<N extends Name = Name> {
  /** The last reply. It stays while the next is awaited, so that the page doesn't flicker. */
  reply = $state.raw<Reply<N>>();
  failure = $state.raw<Failure>();
  progress = $state.raw<Progress>();
  busy = $state(false);
  #name: N;
  #running?: AbortController;

  constructor(name: N) {
    this.#name = name;
  }

  /** Cancels the request before. Gives undefined if this one fails or is cancelled in turn. */
  async run(request: Request<N>): Promise<Reply<N> | undefined> {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    this.busy = true;
    let outcome = { failure: UNREACHABLE } as Exclude<Message, { progress: Progress }>;
    await transport(this.#name, request, signal, (message) => {
      if (!("progress" in message)) outcome = message;
      else if (!signal.aborted) this.progress = message.progress;
    }).catch((error) => signal.aborted || console.error(error));
    if (signal.aborted) return;
    this.#running = undefined;
    this.cancel();
    this.failure = "failure" in outcome ? outcome.failure : undefined;
    return (this.reply = "reply" in outcome ? (outcome.reply as Reply<N>) : undefined);
  }

  cancel = () => {
    this.#running?.abort();
    this.busy = false;
    this.progress = this.failure = undefined;
  };

  clear() {
    this.cancel();
    this.reply = undefined;
  }
}

/** A task that ends with its component, or as soon as anything that `about` reads changes. */
export function task<N extends Name>(name: N, about?: () => unknown): Task<N> {
  const made = new Task(name);
  $effect(() => {
    about?.();
    return () => made.clear();
  });
  return made;
}

/** A task that runs again whenever its request changes, and rests while there is none. */
export function query<N extends Name>(name: N, request: () => Request<N> | undefined): Task<N> {
  const made = task(name);
  const asked = $derived(JSON.stringify(request()));
  $effect(() => {
    const text = asked;
    untrack(() => (text ? made.run(JSON.parse(text)) : made.clear()));
  });
  return made;
}
