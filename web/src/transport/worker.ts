/** Runs unshuffle under Pyodide: requests as they come, and short steps of other work between. */
import { free } from "./memory";
import { startPython } from "./python";
import type { News, Order } from "./site";
import { forgetSnapshot, keepSnapshot } from "./snapshot";
import { findKept, mountTables } from "./tables";

/** One request often leads to another, as camera frames do, and a build must not come between. */
const IDLE_MILLISECONDS = 300;

const tell = (news: News) => postMessage(news);

async function start() {
  const kept = findKept();
  const started = await startPython();
  const keepTables = mountTables(started.pyodide.FS, await kept);
  started.python.plan_builds();
  tell({ ready: true });
  stepAfter(IDLE_MILLISECONDS);
  return { ...started, keepTables };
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
/** A damaged snapshot may be the cause, and would fail the next worker too. */
const giveUp = (error: unknown) => forgetSnapshot().then(() => tell({ broken: String(error) }));
let queue: Promise<unknown> = Promise.resolve();
/** A request may wait for a table to be stored, and no other work must take memory meanwhile. */
const inTurn = (work: (started: Started) => unknown) =>
  (queue = queue.then(() => started.then(work)).catch(giveUp));
started.catch(giveUp);

let nextStep: ReturnType<typeof setTimeout> | undefined;
/** A visitor who only slides tiles is spared the cube's table. */
let hasSeenCube = false;
/** From the first request about a cube, until a solution has nothing left to wait for. */
let isWarmingUp: boolean | undefined;
let hasBeenIdle = false;

/** The solution that warming up is for is only a press or two away, so that takes no pause. */
function stepAfter(milliseconds: number) {
  clearTimeout(nextStep);
  nextStep = setTimeout(() => inTurn(step), isWarmingUp ? 0 : milliseconds);
}

/** For work that only makes later answers quicker. If it fails, requests are still answered. */
function optionally<Result>(work: () => Result) {
  try {
    return work();
  } catch (error) {
    console.error(error);
  }
}

function step({ python, snapshot, keepTables }: Started) {
  if (isWarmingUp) {
    isWarmingUp = !!optionally(() => python.warm_up_a_step());
    stepAfter(IDLE_MILLISECONDS);
  } else if (!hasBeenIdle) {
    hasBeenIdle = true;
    tell({ idle: true });
    if (snapshot) keepSnapshot(snapshot);
    stepAfter(0);
  } else if (hasSeenCube && optionally(() => python.build_a_step())) {
    stepAfter(0);
  }
  keepTables();
}

onmessage = ({ data: order }: MessageEvent<Order>) =>
  inTurn(async ({ pyodide, python, keepTables }) => {
    if ("scanner" in order) {
      pyodide.pyimport("archives.install")(order.scanner);
      free(order.scanner);
    } else {
      const { ticket, name, request, pixels } = order;
      const say = (message: string) => tell({ ticket, message });
      say(JSON.stringify({ progress: { phase: "searching" } }));
      const isStillWanted = () => isWanted(ticket);
      for (const _ of python.prepare(name, request, say, isStillWanted)) await keepTables();
      python.serve(name, request, say, isStillWanted, pixels);
      if (pixels) free(pixels.buffer);
      keepTables();
      if (name.startsWith("cube/")) isWarmingUp ??= true;
      hasSeenCube ||= /^(cube|photos|camera|learn|train)\//.test(name);
    }
    stepAfter(IDLE_MILLISECONDS);
  });
