/** Starts Pyodide with `unshuffle` imported: from a snapshot if there is one, or else afresh. */
import type { loadPyodide as LoadPyodide, PyodideConfig, PyodideInterface } from "pyodide";
import { decompress } from "./archives";
import { free } from "./memory";
import { findSnapshot } from "./snapshot";
import { TABLES } from "./tables";

/** unshuffle/app/browser.py */
interface Python {
  serve(
    name: string,
    request: string,
    say: (line: string) => void,
    isWanted: () => boolean,
    pixels?: Uint8ClampedArray,
  ): void;
  prepare(
    name: string,
    request: string,
    say: (line: string) => void,
    isWanted: () => boolean,
  ): Iterable<unknown>;
  plan_builds(): void;
  warm_up_a_step(): boolean;
  build_a_step(): boolean;
}

/** `snapshot` is a new one, to be kept. */
type Started = { pyodide: PyodideInterface; python: Python; snapshot?: Uint8Array<ArrayBuffer> };

/** The folder that scripts/build-site fills, named after what it holds. */
const FOLDER = new URL(`../${import.meta.env.VITE_PYTHON}/`, location.href).href;
const MODULE = "unshuffle.app.browser";

/**
 * WebKit runs finalizers even while a worker waits for a file, as Python does for a kept table.
 * Pyodide's would then call Python, which has let go of its lock, and throw. A timer waits its turn.
 */
class PatientRegistry<Held> extends FinalizationRegistry<Held> {
  constructor(finalize: (held: Held) => void) {
    super((held) => setTimeout(finalize, 0, held));
  }
}

export async function startPython(): Promise<Started> {
  globalThis.FinalizationRegistry = PatientRegistry;
  const archive = fetch(`${FOLDER}solvers.archive`).then(({ body }) => decompress(body!));
  const finding = findSnapshot();
  const { loadPyodide }: { loadPyodide: typeof LoadPyodide } = await import(
    /* @vite-ignore */ `${FOLDER}pyodide.mjs`
  );
  const load = (options: PyodideConfig) =>
    loadPyodide({ indexURL: FOLDER, env: { UNSHUFFLE_CACHE: TABLES }, ...options });

  async function afresh() {
    const pyodide = await load({ _makeSnapshot: true });
    pyodide.pyimport("archives.install")(await archive);
    const python = pyodide.pyimport(MODULE);
    // It can't wait for an idle moment: a snapshot can hold no shared library and no open table.
    return { pyodide, python, snapshot: pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer> };
  }

  async function restored(memory: Promise<ArrayBuffer>) {
    // Pyodide would hold on to it for good.
    const pyodide = await load({ _loadSnapshot: memory }).finally(() => memory.then(free));
    // Files are outside Python's memory.
    pyodide
      .pyimport("archives.unpack")(await archive)
      .destroy();
    return { pyodide, python: pyodide.pyimport(MODULE) };
  }

  const found = await finding;
  return found ? restored(found.arrayBuffer()).catch(afresh) : afresh();
}
