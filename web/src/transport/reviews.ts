/** What unshuffle/app/reviews.py gives. */
import type { Text } from "./protocol";

export type Recorded = { number: number; result: string; scramble: string; solution: string };
/** A session of a csTimer export. Of its `count` solves, these have moves, the latest first. */
export type Session = { name: string; count: number; solves: Recorded[] };
export type SolveRead = { scramble: string; solution: string; sessions: Session[] };

export type Way = { moves: string; length: number; ergonomics: number; note: Text };
/** It starts from `cube`. A pause comes `before` one of its moves, which count from 0. */
export type ReviewedStage = Way & {
  name: Text;
  cube: string;
  case: string | null;
  finished: boolean;
  better: Way[];
  seconds: number | null;
  recognition: number | null;
  pauses: { before: number; seconds: number }[];
};
/** `packed` is the stages as `cube/replay` takes them. A change's `stage` counts from 0. */
export type Review = {
  solves: boolean;
  method: string;
  note: Text;
  moves: string;
  packed: string;
  stages: ReviewedStage[];
  advice: { message: Text; stage: number; moves: string | null }[];
};
