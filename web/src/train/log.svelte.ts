/** The attempts that this browser has, as state that a component can draw. */
import { onMount } from "svelte";
import { on } from "svelte/events";
import { exported, importInto, inOrder, keysIn, load, PREFIX, save } from "./attempts";
import type { Attempt, ImportFault } from "./attempts";

const MOST_BYTES = 20_000_000;
/** Another tab's import is an event for each attempt, so reading waits for a pause. */
const PAUSE = 100;

let stored = $state.raw<Attempt[]>([]);
/** Those that the browser refused to store. They last as long as the tab, and can be exported. */
let unsaved = $state.raw<Attempt[]>([]);
const attempts = $derived(inOrder([...stored, ...unsaved]));

/** A browser that refuses storage throws at its very name. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

function reload() {
  stored = withStorage(load) ?? [];
}

function put(attempt: Attempt) {
  const isSaved = withStorage((storage) => (save(storage, attempt), true));
  unsaved = unsaved.filter(({ id }) => id !== attempt.id);
  if (isSaved) stored = inOrder([...stored, attempt]);
  else unsaved = [...unsaved, attempt];
}

export const log = {
  get attempts() {
    return attempts;
  },
  get hasUnsaved() {
    return unsaved.length > 0;
  },

  /** Keeps up with other tabs while the calling component lives. */
  follow() {
    onMount(() => {
      let timer: number;
      const soon = () => (clearTimeout(timer), (timer = window.setTimeout(reload, PAUSE)));
      const stops = [on(window, "storage", soon), on(window, "pageshow", soon)];
      reload();
      return () => stops.forEach((stop) => stop());
    });
  },

  add(attempt: Omit<Attempt, "id" | "at">) {
    // `crypto.randomUUID` needs HTTPS, which a phone on the home network lacks.
    const id = [...crypto.getRandomValues(new Uint32Array(2))].map((n) => n.toString(36)).join("-");
    put({ id, at: Date.now(), ...attempt });
  },

  put,

  remove(id: string) {
    withStorage((storage) => storage.removeItem(PREFIX + id));
    unsaved = unsaved.filter((each) => each.id !== id);
    reload();
  },

  clear() {
    withStorage((storage) => keysIn(storage).forEach((key) => storage.removeItem(key)));
    unsaved = [];
    reload();
  },

  export(): string {
    reload();
    return exported(attempts);
  },

  async import(file: File): Promise<number | ImportFault> {
    if (file.size > MOST_BYTES) return "large";
    const text = await file.text().catch(() => "");
    const outcome = withStorage((storage) => importInto(storage, text)) ?? "full";
    reload();
    return outcome;
  },
};
