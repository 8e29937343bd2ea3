/**
 * The address's fragment, which docs/links.md specifies. People keep these links, so every release
 * must open every version: add fields freely, but never change what one means.
 */
import { CUBE, PUZZLES } from "../cube/puzzles";

export const VERSION = 1;

const STICKERS = /^[WYROGB*.]+$/;
const MOVES = /^[A-Za-z2' ]*$/;
/** With a big cube's 3Rw and 2-3Rw. */
const LAYER_MOVES = /^[A-Za-z\d' -]*$/;
const COUNT = /^\d{1,6}$/;
const PATH = /^[UDLR]*$/;
/** Anything: Python reads it, and says what is wrong with it. */
const TEXT = /^/;
const WORD = /^[a-z0-9-]+$/;

export const YELLOW_UP = "YOGWRB";
const SOLVED = CUBE.solved;
export const SUNE = "OYGYYYYYRBBYOOOOOOBGYGGGGGGWWWWWWWWWGOORRRRRRRRYBBBBBB";

/** The goals that are compared in every colour, the quickest to search first. */
export const FIRST_STEPS = ["cross", "x-cross", "eo-cross", "first-block"];

export const LESSONS = [
  ...["cross", "bottom-corners", "middle-edges"],
  ...["top-cross", "top-face", "top-corners", "top-edges"],
];

/** Each page's screens. Its Back arrow leads to an earlier one. */
export const SCREENS = {
  cube: ["start", "camera", "photos", "grid", "check", "compare", "follow"],
  learn: ["lessons", "idea", "example", "setup", "practice", "real", "lost", "sheet"],
  finder: ["ask", "answers", "follow"],
  colours: ["table", "follow"],
  review: ["ask", "stages", "follow"],
  train: ["choose", "drill", "answer"],
  tiles: [] as string[],
  tree: [] as string[],
};

/** Screens that lie over another, as a dialog does. Back closes them, and never returns to them. */
export const OVERLAYS = ["grid"];

const oneOf = (choices: string[]) => new RegExp(`^(${choices.join("|")})$`);
export const isStickers = (text: string) => STICKERS.test(text);

/** For each field of each page: what it is when left out, and what it may hold. */
const FIELDS = {
  cube: {
    screen: ["start", oneOf(SCREENS.cube)],
    puzzle: [CUBE.name, WORD],
    cube: [SOLVED, STICKERS],
    doubtful: ["", /^(\d{1,3}( |$))*$/],
    candidates: ["", /^([WYROGB]+( |$))*$/],
    scramble: ["", LAYER_MOVES],
    hold: ["", /^[WYROGB]+$/],
    layers: ["locked", /^(locked|free)$/],
    method: ["two-phase", WORD],
    moves: ["", LAYER_MOVES],
    stages: ["", /^[\w-]*$/],
    step: [0, COUNT],
  },
  learn: {
    screen: ["lessons", oneOf(SCREENS.learn)],
    lesson: [LESSONS[0], oneOf(LESSONS)],
    hand: ["right", /^(right|left)$/],
    example: [0, COUNT],
    seed: [0, COUNT],
    on: ["screen", /^(screen|cube|own)$/],
    cube: ["", STICKERS],
    hold: ["", /^[WYROGB]+$/],
    step: [0, COUNT],
  },
  finder: {
    screen: ["ask", oneOf(SCREENS.finder)],
    cube: [SUNE, STICKERS],
    goal: ["solved", /^([WYROGB*.]+|[a-z0-9-]+)$/],
    turns: ["R U F", /^[A-Za-z2 ]*$/],
    metric: ["stm", /^[hqs]tm$/],
    auf: ["counted", /^(counted|free)$/],
    most: [0, COUNT],
    moves: ["", MOVES],
    step: [0, COUNT],
  },
  colours: {
    screen: ["table", oneOf(SCREENS.colours)],
    cube: ["", STICKERS],
    scramble: ["", MOVES],
    hold: ["", /^[WYROGB]+$/],
    goal: ["cross", oneOf(FIRST_STEPS)],
    moves: ["", MOVES],
    step: [0, COUNT],
  },
  review: {
    screen: ["ask", oneOf(SCREENS.review)],
    scramble: ["", TEXT],
    solution: ["", TEXT],
    method: ["auto", /^(auto|cfop|roux)$/],
    stage: [0, COUNT],
    way: [0, COUNT],
    step: [0, COUNT],
  },
  train: {
    screen: ["choose", oneOf(SCREENS.train)],
    drill: ["pll", WORD],
    cases: ["", /^[A-Za-z\d ,]*$/],
    length: [5, COUNT],
    top: ["W", /^([WYROGB]|any)$/],
    scramble: ["", MOVES],
    hold: ["", /^[WYROGB]{6}$/],
    step: [0, COUNT],
  },
  tiles: {
    board: ["", /^[\d /]*$/],
    goal: ["last", /^(last|first|snail)$/],
    moves: ["", PATH],
    step: [0, COUNT],
  },
  tree: { board: ["", /^[\da-f /]*$/], moves: ["", PATH], step: [0, COUNT] },
} satisfies Record<string, Record<string, [string | number, RegExp]>>;

export type Page = keyof typeof FIELDS;
export const PAGES = Object.keys(FIELDS) as Page[];
type Values<Fields> = { [F in keyof Fields]: Fields[F] extends [number, RegExp] ? number : string };
export type Places = { [P in Page]: Values<(typeof FIELDS)[P]> };
export type Place = Record<string, string | number>;

export function freshPlace<P extends Page>(page: P): Places[P] {
  const fields = Object.entries(FIELDS[page]);
  return Object.fromEntries(fields.map(([name, [usual]]) => [name, usual])) as Places[P];
}

export function writeLink(page: Page, place: Place): string {
  const fresh: Place = freshPlace(page);
  const link = new URLSearchParams({ v: `${VERSION}`, page });
  for (const name in fresh) if (place[name] !== fresh[name]) link.set(name, `${place[name]}`);
  return `#${link}`;
}

export function readLink(fragment: string): { page: Page; place: Place } | "damaged" | "newer" {
  const link = new URLSearchParams(fragment.slice(1) || "v=1&page=cube");
  const page = link.get("page") as Page;
  if (Number(link.get("v")) > VERSION) return "newer";
  if (link.get("v") !== "1" || !PAGES.includes(page)) return "damaged";
  const place: Place = freshPlace(page);
  for (const [name, [usual, pattern]] of Object.entries(FIELDS[page])) {
    const text = link.get(name);
    if (text === null) continue;
    if (!pattern.test(text)) return "damaged";
    place[name] = typeof usual === "number" ? Number(text) : text;
  }
  if (page === "cube") {
    if (!Object.hasOwn(PUZZLES, place.puzzle)) return "newer";
    if (!link.has("cube")) place.cube = PUZZLES[place.puzzle].solved;
  }
  return fitsItsPuzzle(place) ? { page, place } : "damaged";
}

/** Whether the fields that hold stickers, if there are any, have the puzzle's count and colours. */
function fitsItsPuzzle(place: Place): boolean {
  const {
    puzzle = CUBE.name,
    cube,
    goal,
    hold,
    doubtful,
    candidates,
  } = place as Record<string, string>;
  const { stickers, faces, colours } = PUZZLES[puzzle];
  const fits = (text: string, count: number) => new RegExp(`^[${colours}*.]{${count}}$`).test(text);
  return (
    [cube, goal].every((text) => !text || !isStickers(text) || fits(text, stickers.length)) &&
    (!candidates || candidates.split(" ").every((text) => fits(text, stickers.length))) &&
    (!hold || fits(hold, faces.length)) &&
    (!doubtful || doubtful.split(" ").every((sticker) => Number(sticker) < stickers.length))
  );
}
