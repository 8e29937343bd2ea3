/** Runs unshuffle under Pyodide: requests as they come, and a table build between them. */
import type { loadPyodide as LoadPyodide } from "pyodide";
import { decompress } from "./archives";
import type { News, Order } from "./site";
import { findKept, mountTables, TABLES } from "./tables";

/** unshuffle/app/browser.py */
interface Python {
  serve(name: string, request: string, say: (line: string) => void, isWanted: () => boolean): void;
  plan_builds(): void;
  warm_up(): void;
  build_a_step(): boolean;
}

/** The folder that scripts/build-site fills, named after what it holds. */
const PYTHON = new URL(`../${import.meta.env.VITE_PYTHON}/`, location.href).href;
/** One request often leads to another, as camera frames do, and a build must not come between. */
const IDLE_MILLISECONDS = 300;

const tell = (news: News) => postMessage(news);

async function start() {
  const archive = fetch(`${PYTHON}solvers.archive`).then(({ body }) => decompress(body!));
  const kept = findKept();
  const { loadPyodide }: { loadPyodide: typeof LoadPyodide } = await import(
    /* @vite-ignore */ `${PYTHON}pyodide.mjs`
  );
  const pyodide = await loadPyodide({ indexURL: PYTHON, env: { UNSHUFFLE_CACHE: TABLES } });
  const install: (archive: ArrayBuffer) => void = pyodide.pyimport("archives.install");
  install(await archive);
  const python: Python = pyodide.pyimport("unshuffle.app.browser");
  const keepTables = mountTables(pyodide.FS, await kept);
  python.plan_builds();
  tell({ ready: true });
  return { python, install, keepTables };
}

function isWanted(ticket: string): boolean {
  const lookUp = new XMLHttpRequest();
  lookUp.open("GET", ticket, false);
  try {
    lookUp.send();
    return lookUp.status === 200;
  } catch {
    return false;
  }
}

type Started = Awaited<ReturnType<typeof start>>;
const started = start();
tell({ running: true });
const giveUp = (error: unknown) => tell({ broken: String(error) });
const whenStarted = (work: (started: Started) => void) => started.then(work).catch(giveUp);
started.catch(giveUp);

let nextStep: ReturnType<typeof setTimeout> | undefined;
/** A visitor who only slides tiles is spared the cube's table. */
let hasSeenCube = false;
let isWarm = false;

function buildAfter(milliseconds: number) {
  clearTimeout(nextStep);
  if (hasSeenCube) nextStep = setTimeout(() => whenStarted(buildAStep), milliseconds);
}

/** For work that only makes later answers quicker. If it fails, requests are still answered. */
function optionally<Result>(work: () => Result) {
  try {
    return work();
  } catch (error) {
    console.error(error);
  }
}

function buildAStep({ python, keepTables }: Started) {
  if (optionally(() => python.build_a_step())) buildAfter(0);
  else keepTables();
}

onmessage = ({ data: order }: MessageEvent<Order>) =>
  whenStarted(({ python, install, keepTables }) => {
    if ("scanner" in order) {
      install(order.scanner);
    } else {
      const { ticket, name, request } = order;
      const say = (message: string) => tell({ ticket, message });
      say(JSON.stringify({ progress: { phase: "searching" } }));
      python.serve(name, request, say, () => isWanted(ticket));
      if (!isWarm && name.startsWith("cube/")) {
        isWarm = true;
        optionally(() => python.warm_up());
      }
      keepTables();
      hasSeenCube ||= /^(cube|photos|camera)\//.test(name);
    }
    buildAfter(IDLE_MILLISECONDS);
  });
