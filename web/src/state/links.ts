/**
 * The address's fragment, which docs/app.md specifies. People keep these links, so every release
 * must open every version: add fields freely, but never change what one means.
 */
export const VERSION = 1;

const STICKERS = /^[WYROGB*.]{54}$/;
const MOVES = /^[A-Za-z2' ]*$/;
const COUNT = /^\d{1,6}$/;
const PATH = /^[UDLR]*$/;
const WORD = /^[a-z0-9-]+$/;

export const YELLOW_UP = "YOGWRB";
const SOLVED = [...YELLOW_UP].map((colour) => colour.repeat(9)).join("");
const SUNE = "OYGYYYYYRBBYOOOOOOBGYGGGGGGWWWWWWWWWGOORRRRRRRRYBBBBBB";

/** For each field of each page: what it is when left out, and what it may hold. */
const FIELDS = {
  cube: {
    screen: ["start", /^(start|photos|check|compare|follow)$/],
    cube: [SOLVED, STICKERS],
    doubtful: ["", /^(([1-4]?\d|5[0-3])( |$))*$/],
    scramble: ["", MOVES],
    hold: ["", /^[WYROGB]{6}$/],
    method: ["two-phase", WORD],
    moves: ["", MOVES],
    stages: ["", /^[\w-]*$/],
    step: [0, COUNT],
  },
  finder: {
    screen: ["ask", /^(ask|answers|follow)$/],
    cube: [SUNE, STICKERS],
    goal: ["solved", /^([WYROGB*.]{54}|[a-z0-9-]+)$/],
    turns: ["R U F", /^[A-Za-z2 ]*$/],
    metric: ["stm", /^[hqs]tm$/],
    auf: ["counted", /^(counted|free)$/],
    most: [0, COUNT],
    moves: ["", MOVES],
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
type Place = Record<string, string | number>;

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
  return { page, place };
}
