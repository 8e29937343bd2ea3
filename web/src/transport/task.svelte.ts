/** Requests as state that a component can draw. A reply to an outdated request is never shown. */
import { untrack } from "svelte";
import { en } from "../words/en";
import { ja } from "../words/ja";
import type { Failure, Message, Name, Progress, Reply, Request } from "./protocol";
import { toServer } from "./server";
import { toWorker } from "./site";

export const IS_SITE = import.meta.env.MODE === "site";

const transport = IS_SITE ? toWorker : toServer;
const lost = IS_SITE ? "notLoaded" : "noServer";
const UNREACHABLE: Failure = {
  status: "limit",
  problems: [{ message: { en: en[lost], ja: ja[lost] }, stickers: [] }],
};

/** One request, with its progress and outcome. */
export class Call<N extends Name> {
  reply = $state.raw<Reply<N>>();
  failure = $state.raw<Failure>();
  progress = $state.raw<Progress>();
  isCancelled = $state(false);
  readonly request: Request<N>;
  #name: N;
  #use: (reply: Reply<N>) => void;
  #running?: AbortController;

  constructor(name: N, request: Request<N>, use: (reply: Reply<N>) => void, cached?: Reply<N>) {
    [this.#name, this.request, this.#use, this.reply] = [name, request, use, cached];
  }

  async send() {
    this.abort();
    const { signal } = (this.#running = new AbortController());
    this.reply = this.failure = this.progress = undefined;
    this.isCancelled = false;
    let outcome = { failure: UNREACHABLE } as Exclude<Message, { progress: Progress }>;
    await transport(this.#name, this.request, signal, (message) => {
      if (!("progress" in message)) outcome = message;
      else if (!signal.aborted) this.progress = message.progress;
    }).catch((error) => signal.aborted || console.error(error));
    if (signal.aborted) return;
    if ("failure" in outcome) this.failure = outcome.failure;
    else this.#use((this.reply = outcome.reply as Reply<N>));
  }

  abort() {
    this.#running?.abort();
  }
}

/** The status of the present call, if there is one. */
export class Task<N extends Name = Name> {
  #call: () => Call<N> | undefined;

  constructor(call: () => Call<N> | undefined) {
    this.#call = call;
  }

  get request() {
    return this.#call()?.request;
  }
  get reply() {
    return this.#call()?.reply;
  }
  get failure() {
    return this.#call()?.failure;
  }
  get progress() {
    return this.busy ? this.#call()?.progress : undefined;
  }
  get isCancelled() {
    return !!this.#call()?.isCancelled;
  }
  get busy() {
    return !!this.#call() && !this.reply && !this.failure && !this.isCancelled;
  }

  retry = () => this.#call()?.send();

  cancel = () => {
    const call = this.#call();
    call?.abort();
    if (call) Object.assign(call, { isCancelled: true, failure: undefined });
  };
}

/** A task that the user starts. It ends with its component, or when what it is `about` changes. */
export function command<N extends Name>(name: N, about: () => unknown = () => {}) {
  const topic = $derived(JSON.stringify(about()));
  let shown = $state.raw<Call<N>>();
  // Not state, which an effect's clean-up would read as it was before the latest change.
  let running: Call<N> | undefined;
  function clear() {
    running?.abort();
    shown = running = undefined;
  }
  $effect(() => {
    void topic;
    return clear;
  });
  return Object.assign(new Task(() => shown), {
    clear,
    run(request: Request<N>, use: (reply: Reply<N>) => void) {
      clear();
      shown = running = new Call(name, request, use);
      return running.send();
    },
  });
}

const MOST_REMEMBERED = 100;
/** Replies by request, the most recently used last. Back and Undo then need no second search. */
const replies = new Map<string, unknown>();

/** Keeps a reply for the queries that ask this. Requests match only if their fields' order does. */
export function remember<N extends Name>(name: N, request: Request<N>, reply: Reply<N>) {
  const key = JSON.stringify([name, request]);
  replies.delete(key);
  replies.set(key, reply);
  if (replies.size > MOST_REMEMBERED) replies.delete(replies.keys().next().value!);
}

/** Drops the kept replies that aren't final, so that their requests are sent again. */
export function forget<N extends Name>(name: N, isPartial: (reply: Reply<N>) => boolean) {
  for (const [key, reply] of replies) {
    if (JSON.parse(key)[0] === name && isPartial(reply as Reply<N>)) replies.delete(key);
  }
}

/** A task that runs whenever its request changes, and rests while there is none. */
export function query<N extends Name>(
  name: N,
  request: () => Request<N> | undefined,
  { remembers = true } = {},
): Task<N> {
  const key = $derived.by(() => {
    const fields = request();
    return fields && JSON.stringify([name, fields]);
  });
  const call = $derived.by(() => {
    if (!key) return;
    const [, fields] = JSON.parse(key);
    const keep = (reply: Reply<N>) => remembers && remember(name, fields, reply);
    return new Call(name, fields, keep, replies.get(key) as Reply<N>);
  });
  $effect(() => {
    const sent = call;
    untrack(() => sent?.reply ?? sent?.send());
    return () => sent?.abort();
  });
  return new Task(() => call);
}
