/** A solution being followed. Step 0 is how to hold the cube, step n is move n, and then the end. */
import type { Plan, Request } from "../transport/protocol";
import { query } from "../transport/task.svelte";
import { settings } from "../state/settings.svelte";
import { turned } from "./geometry";

/** Milliseconds between moves, when playing at the usual speed. */
export const BEAT = 1600;

export function lesson(place: { step: number }, request: () => Request<"cube/replay"> | undefined) {
  let given = $state.raw<{ request: string; plan: Plan }>();
  const known = $derived(given?.request === JSON.stringify(request()) ? given?.plan : undefined);
  const replay = query("cube/replay", () => (known ? undefined : request()));
  const plan = $derived(known ?? (replay.busy ? undefined : replay.reply));
  const cubes = $derived.by(() => {
    const cubes = plan ? [plan.start] : [];
    for (const move of plan?.moves ?? []) cubes.push(turned(cubes.at(-1)!, move));
    return cubes;
  });
  const step = $derived(Math.min(place.step, cubes.length));

  return {
    replay,
    /** Takes the plan for the present request, so that it needn't be asked for. */
    give(plan: Plan) {
      given = { request: JSON.stringify(request()), plan };
    },
    get plan() {
      return plan;
    },
    get step() {
      return step;
    },
    set step(to) {
      place.step = to;
    },
    /** The cube before this step's move. */
    get cube(): string | undefined {
      return cubes[Math.max(0, step - 1)];
    },
    get move() {
      return plan?.moves[step - 1];
    },
    get pace() {
      return Math.min(600, 450 / settings().speed ** 0.7);
    },
  };
}

export type Lesson = ReturnType<typeof lesson>;
