/** What Python says of the cube being practised on, and of the hint that was asked for. */
import { CUBE } from "../cube/puzzles";
import { LESSONS } from "../state/links";
import { pages } from "../state/pages";
import { query } from "../transport/task.svelte";
import { progressOf } from "./progress";
import { HINT_PARTS } from "./state";

export function practice(cube: () => string | undefined) {
  const { hint, hand, lesson } = $derived(pages.learn.state);
  const hintFor = (cube?: string) => (cube ? { cube, left_handed: hand === "left" } : undefined);
  const position = query("learn/hint", () => hintFor(cube()));
  const asked = query("learn/hint", () => hintFor(cube() && hint?.cube));

  /** How many lessons past this one a cube is. */
  const ahead = (at: string | null) =>
    (at ? LESSONS.indexOf(at) : LESSONS.length) - LESSONS.indexOf(lesson);
  const isDone = $derived(!!position.reply && ahead(position.reply.lesson) > 0);

  const shown = $derived.by(() => {
    const step = asked.reply?.step;
    const progress = step && hint && progressOf(CUBE, hint.cube, step.moves, cube()!);
    if (!progress || isDone) return;
    const holding = step.moves.length - step.sequence.length;
    const part = progress.next ? HINT_PARTS[hint.parts - 1] : ("see" as const);
    const isRevealed = part === "do" || (part === "hold" && progress.made < holding);
    return {
      step,
      part,
      /** The move to make now, unless that would give away a part still hidden. */
      move: isRevealed ? progress.next : undefined,
      made: progress.made - holding,
      isBehind: ahead(asked.reply!.lesson) < 0,
    };
  });

  return {
    position,
    asked,
    get isDone() {
      return isDone;
    },
    /** There is none once the cube has left the hint's moves. */
    get hint() {
      return shown;
    },
  };
}

export type Practice = ReturnType<typeof practice>;
