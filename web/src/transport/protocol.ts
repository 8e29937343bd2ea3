/** What unshuffle/app/api.py takes and gives. */
import type { Description } from "./description";
import type { Review, SolveRead } from "./reviews";

/** Python's sentences come in every language, so a change of language needs no new request. */
export type Text = { en: string; ja: string };
export type Problem = { message: Text; stickers: number[] };
export type Failure = {
  status: "invalid" | "unsolvable" | "limit";
  problems: Problem[];
  /** The user's own text, with a mark under the fault. */
  excerpt?: string;
};
export type Progress = {
  phase: "loading" | "waiting" | "preparing" | "searching";
  fraction?: number | null;
  lower_bound?: number;
  best?: { moves: string; length: number; stages?: string } | null;
};

export type Correction = { message: Text; stickers: number[]; cube: string };
export type Verdict = {
  cube: string;
  solved: boolean;
  blank: number;
  problems: Problem[];
  corrections: Correction[];
  /** What to do if the real cube is as painted. */
  advice: Text | null;
};
export type Entered = {
  /** From `cube/read`: the puzzle that was asked for, or another that the text is plainly for. */
  puzzle?: string;
  cube: string;
  scramble: string;
  /** The scheme of the solved cube that the scramble starts from. */
  hold: string;
  /** The scheme that gave face letters their colours. */
  coloured_by?: string;
  /** How else the text may have been meant, and the cube that it would then be. */
  note?: Text;
  meant?: Correction;
};
/** `stages` is packed for the address, and `cube/replay` makes the plan from it again. */
export type Answer = { moves: string; stages: string; optimal: boolean; plan: Plan };
/** `length_so_far` is the plan's length up to and with this move. Rotations and free AUFs add 0. */
export type Move = { name: string; length_so_far: number } & Partial<QuarterTurns>;
/** A 3x3x3's move as layers -1 to 1, turned anticlockwise. The page goes by the name instead. */
type QuarterTurns = { axis: number; layers: number[]; quarters: number };
/** `steps` are there if the beginner's rules give just these moves. */
export type Stage = { name: Text; note: Text; steps?: (Step & Span)[] } & Span;
type Span = { first: number; count: number };
/** A part that doesn't apply is empty. `name` is that of the `sequence`. */
export type RuleWords = Record<"name" | "look" | "hold" | "do" | "see" | "warning", Text> & {
  sequence: string[];
};
/** Stickers by name, as cube/marks.ts says. Those not `shown` are grey. */
export type Marks = { shown: string[]; framed: string[] };
export type Step = RuleWords & Marks;
/** Pictures are SVG. A rule has one from before its sequence, and one from after. */
export type Lesson = Record<"name" | "aim" | "idea", Text> & {
  key: string;
  picture: string;
  shown: string[];
  is_underneath: boolean;
  is_from_above: boolean;
  rules: (RuleWords & { pictures: string[] })[];
};
/** `pad` has the moves that get a button, and `signs` a picture of each move. */
export type Course = Record<"basics" | "how_to_use", Text> & {
  solved: string;
  pad: string[];
  signs: Record<string, string>;
  lessons: Lesson[];
};
/** `held` is the cube with white underneath. A solved one has no `lesson` and no `step`. */
export type Hint = {
  held: string;
  lesson: string | null;
  step: (Step & { moves: string[] }) | null;
};
export type Plan = { start: string; moves: Move[]; length: number; stages: Stage[] };
export type Found = { name: string; moves: string; length: number; ergonomics: number };
export type Findings = { answers: Found[]; count: number; cut_short: Text | null };
/** `moves` open with the rotations that put the colour `bottom` down. */
export type ColourAnswer = { bottom: string; moves: string; length: number };
/** For CFOP and Roux. `algs` is the text of the user's own algorithms. */
export type SolveOptions = { style?: string; bottom?: string; algs?: string };

export type Point = [number, number];
export type Photo = { picture: string; width: number; height: number };
/** `rgba` is the bytes of an `ImageData`, as base64 for the server. */
export type Pixels = { width: number; height: number; rgba: string | Uint8ClampedArray };
/** A string is a file as base64, which only the installed app can decode. */
export type Picture = string | Pixels;
/** What one photo shows. Only Python looks inside. */
export type Sighting = unknown;
/**
 * `corners` go clockwise. One face has 4. Two have 6, of which 0 and 3 end their shared edge.
 * Three have 7: the near corner, then the outline from the top. With no cube there are none,
 * and `size` is 0.
 */
export type Sighted = { sighting: Sighting; corners: Point[]; size: number };
/** A grid as drawn on a photo. A cell's colour is `*` if no sticker is seen there. */
export type Grid = {
  corners: Point[];
  cells: { outline: Point[]; colour: string; doubtful: boolean }[];
};
/** `cube` is empty unless the photos show a whole one. */
export type Scanned = {
  status: "read" | "uncertain" | "unsolvable" | "invalid";
  cube: string;
  /** The cube's layers: those that most photos show. */
  size: number;
  /** Other cubes that have the same faces, and are less likely. */
  alternatives: string[];
  /** The stickers that are sure so far, with `*` for the rest. */
  seen: string;
  /** The centres of the faces that are still to be shown, or `*` for each that has none. */
  needed: string;
  doubtful: number[];
  problems: Problem[];
  advice: Text;
  grids: Grid[];
};

/** `cells` are in reading order, with 0 for the blank. */
export type Board = { board: string; cells: number[]; width: number };
/** `other_goals` are the named goals that it can reach, if it can't reach its own. */
export type TilesBoard = Board & { goal: number[]; problems: Problem[]; other_goals: string[] };
export type TreeBoard = Board & { max_moves: number };
/** `tree` names its tiles by the cells they began in, so it stays true to them as they slide. */
export type TreeScore = { tree: number[]; score: number; complete: boolean };
export type Path = { moves: string; optimal?: boolean; note: Text | null };

export type Search = {
  cube: string;
  goal: string;
  turns: string;
  metric: string;
  free_auf: boolean;
};

/** `cube` is yellow up. */
export type DrillCase = { name: string; family: string; cube: string };
export type DrillDescription = {
  cases: DrillCase[];
  /** The stickers in a case's picture, as SVG's points within `reach` of the origin. */
  outlines: { sticker: number; points: string }[];
  reach: number;
  /** The most moves that a goal can need, or 0 for a set. */
  longest: number;
  /** Every way to hold the cube, the more usual first. */
  holds: string[];
};
type Drilled = { drill: string; scramble: string; hold: string };

/** Without a name, the puzzle is the 3x3x3. */
type OfPuzzle = { puzzle?: string };

/** The size of cube to look for. Without one, the pictures tell. */
type OfSize = { size?: number | null };

type Learner = { scheme: string; left_handed: boolean };
type LessonCase = { lesson: string; seed: number; scheme: string };

export interface Requests {
  "cube/describe": [OfPuzzle, Description];
  "cube/read": [OfPuzzle & { text: string; scheme: string }, Entered];
  "cube/scramble": [OfPuzzle & { scheme: string }, Entered];
  "cube/check": [OfPuzzle & { cube: string }, Verdict];
  "cube/solve": [OfPuzzle & { cube: string; method: string } & SolveOptions, Answer];
  "cube/algs": [{ method: string; style: string; algs: string }, { used: number; unused: number }];
  "cube/replay": [
    OfPuzzle & { cube: string; moves: string; stages: string; solves: boolean },
    Plan,
  ];
  "finder/case": [{ text: string; undo: boolean }, { cube: string }];
  "finder/goal": [{ cube: string; goal: string }, { goal: string; orients: boolean }];
  "finder/find": [Search & { max_length: number | null }, Findings];
  "finder/replay": [Search & { moves: string }, Plan & { reaches: boolean }];
  "colours/find": [{ cube: string; goal: string }, { answers: ColourAnswer[] }];
  "colours/replay": [{ cube: string; goal: string; moves: string }, Plan & { reaches: boolean }];
  "learn/lessons": [Learner, Course];
  "learn/example": [LessonCase & Learner, Plan & { case: string }];
  "learn/setup": [LessonCase, Plan];
  "learn/hint": [{ cube: string; left_handed: boolean }, Hint];
  "learn/sheet": [Learner & { language: string }, { html: string }];
  "review/read": [{ scramble: string; solution: string }, SolveRead];
  "review/review": [
    { scramble: string; solution: string; method: string; cfop_algs?: string; roux_algs?: string },
    Review,
  ];
  "photos/open": [{ name: string; photo: string }, Photo];
  "photos/prepare": [Record<string, never>, Record<string, never>];
  "photos/find": [OfSize & { photo: Picture; corners: Point[] | null }, Sighted];
  "photos/join": [{ sightings: Sighting[] }, Scanned];
  "photos/scan": [OfSize & { photos: Picture[]; corners: (Point[] | null)[] }, Scanned];
  "camera/frame": [OfSize & { scanner: string; frame: Pixels }, Scanned];
  "tiles/read": [{ text: string; goal: string }, TilesBoard];
  "tiles/scramble": [{ size: string; goal: string }, TilesBoard];
  "tiles/solve": [{ board: string; goal: string; moves: string }, Path];
  "train/describe": [{ drill: string; scheme: string }, DrillDescription];
  "train/scramble": [{ drill: string; cases: string[]; length: number }, { scramble: string }];
  "train/case": [Drilled, { cube: string; case: string | null }];
  "train/answer": [Drilled & { algs?: string }, Plan & { case: string | null }];
  "tree/read": [{ text: string }, TreeBoard];
  "tree/generate": [{ size: number }, TreeBoard];
  "tree/score": [{ board: string; moves: string }, TreeScore];
  "tree/solve": [{ board: string; moves: string }, Path];
}

export type Name = keyof Requests;
export type Request<N extends Name> = Requests[N][0];
export type Reply<N extends Name> = Requests[N][1];

/** A request is answered by any amount of progress, then one reply or one failure. */
export type Message = { progress: Progress } | { reply: unknown } | { failure: Failure };

/** Sends a request, and passes on its messages. It rejects if the solver can't be reached. */
export type Transport = (
  name: Name,
  request: unknown,
  signal: AbortSignal,
  hear: (message: Message) => void,
) => Promise<void>;
