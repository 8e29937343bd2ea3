/** Opens an answer in the player, and decides whether its method's name may be shown. */
import { pages } from "../state/pages";
import type { Answer, Plan } from "../transport/protocol";
import { remember } from "../transport/task.svelte";
import { CUBE } from "./puzzles";
import { solutionKey, type State } from "./state";

type Solution = { puzzle: string; cube: string; moves: string; stages: string };

export const replayOf = ({ puzzle, cube, moves, stages }: Solution) => ({
  puzzle,
  cube,
  moves,
  stages,
  solves: true,
});

export function follow(method: string, answer: Answer) {
  const { moves, stages, optimal, plan } = answer;
  remember("cube/replay", replayOf({ ...pages.cube.state.present, moves, stages }), plan);
  const kind = method === "optimal" && !optimal ? "unproved" : method;
  pages.cube.follow(kind, moves, plan.moves.length, stages);
}

/** Whether the solution is known to be what its method says. A link may name any method. */
export function matchesMethod({ followed, proved }: State, plan?: Plan): boolean {
  const { method } = followed;
  if (method === "optimal") return proved.includes(solutionKey(followed));
  if (method === "ruf") return !!plan?.moves.every(({ name }) => /^[RUF]/.test(name));
  if (["beginner", "cfop", "roux"].includes(method)) return !!plan?.stages.length;
  return ["two-phase", "unproved"].includes(method) && followed.puzzle === CUBE.name;
}
