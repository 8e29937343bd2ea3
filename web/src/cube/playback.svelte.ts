/** A solution being followed. Step 0 is how to hold the cube, step n is move n, and then the end. */
import { settings } from "../state/settings.svelte";
import type { Plan } from "../transport/protocol";
import type { Task } from "../transport/task.svelte";
import { turned, type Puzzle } from "./puzzles";

/** Milliseconds between moves, when playing at the usual speed. */
export const STEP_TIME = 1600;

export function playback(
  replay: Omit<Task, "request" | "reply"> & { reply: Plan | undefined },
  puzzle: () => Puzzle,
  asked: () => number,
) {
  const plan = $derived(replay.reply);
  const moves = $derived(
    plan?.moves.map((move) => ({ ...move, ...puzzle().moves[move.name] })) ?? [],
  );
  const cubes = $derived.by(() => {
    const cubes = plan ? [plan.start] : [];
    for (const move of moves) cubes.push(turned(puzzle(), cubes.at(-1)!, move));
    return cubes;
  });
  const step = $derived(Math.min(asked(), cubes.length));
  const rules = $derived(plan?.stages.flatMap(({ steps = [] }) => steps) ?? []);

  return {
    replay,
    get puzzle() {
      return puzzle();
    },
    get plan() {
      return plan;
    },
    get step() {
      return step;
    },
    /** The cube before this step's move. */
    get cube(): string | undefined {
      return cubes[Math.max(0, step - 1)];
    },
    get move() {
      return step ? moves.at(step - 1) : undefined;
    },
    /** Each use of one of the beginner's rules, and the one that this move is part of. */
    get rules() {
      return rules;
    },
    get rule() {
      return rules.find(({ first, count }) => first < step && step <= first + count);
    },
    get moveTime() {
      return Math.min(600, 450 / settings().speed ** 0.7);
    },
  };
}

export type Playback = ReturnType<typeof playback>;
