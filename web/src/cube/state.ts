/** The state of the cube's page, and everything that can change it. */
import { freshPlace, type Places } from "../state/links";
import type { Routing } from "../state/store.svelte";
import { amended, changed, undone, type Undoable } from "../state/undo";
import type { Entered, Scanned } from "../transport/protocol";
import type { CameraFault } from "./camera/device.svelte";
import { BLANK, centresOf, isScheme, painted, recoloured, unpainted, withCentres } from "./colours";
import { nextBlank, onlyDifference } from "./painting";
import * as photos from "./photos/state";
import { CUBE, cubeOfSize, isCentre, PUZZLES } from "./puzzles";

type Place = Places["cube"];
type SchemeChange = { from: string; to: string };

/** The cube that the user has given. */
type Given = Omit<Entered, "puzzle" | "hold" | "coloured_by"> & {
  puzzle: string;
  /** The scheme that coloured it, if it came without colours. A scramble starts from this. */
  hold: string;
  /** The stickers that photos left in doubt. */
  doubtful: number[];
  /** The cubes that fit the same photos, the likeliest first, until the user says which is theirs. */
  candidates?: string[];
  /** A stray touch would make a copy of a real cube differ from it unseen. */
  isLocked: boolean;
  /** How it was copied from the user's real cube, if it was. It then has their colour scheme. */
  copiedBy?: "painting" | "photos";
  /** The stickers and grids as photos were read, before any correction. */
  asScanned?: string;
  /** Whether the check has passed it. */
  isKnownLegal: boolean;
  /** The choice of scheme that made this step, for Undo to take back. */
  schemeChange?: SchemeChange;
};

export type State = Undoable<Given> & {
  screen: string;
  method: string;
  isPasting: boolean;
  pasted: string;
  /** The sticker that the next colour goes on. */
  cursor?: number;
  /** The best answer of a search that hasn't ended. */
  best?: { cube: string; moves: string; length: number; stages?: string };
  /** The answers proved shortest in this tab, by `solutionKey`. A link can't claim a proof. */
  proved: string[];
  /** The last solution followed. It has its own cube, so Back and Forward never change `present`. */
  followed: Place;
  playing: boolean;
  /** They have an Undo of their own, so that no screen's Undo changes what it doesn't show. */
  photos: photos.Photos;
  /** Names the live scan, whose evidence Python keeps. */
  scanner: string;
  /** Why the camera gave way to photos. */
  cameraFault?: CameraFault;
  /** Whether the Learn page asked for this cube, and is to get it back. */
  isForLesson?: boolean;
};

const FRESH: Given = {
  puzzle: CUBE.name,
  cube: CUBE.solved,
  scramble: "",
  hold: "",
  doubtful: [],
  candidates: undefined,
  isLocked: false,
  copiedBy: undefined,
  asScanned: undefined,
  isKnownLegal: false,
  note: undefined,
  meant: undefined,
  schemeChange: undefined,
};
const MOST_PROOFS = 20;

const newScanner = () => `${Math.random()}`;

const freshOf = (puzzle: string): Given => ({ ...FRESH, puzzle, cube: PUZZLES[puzzle].solved });

/** Whether it is the solved puzzle that the page first shows. */
export const isUntouched = ({ puzzle, cube }: { puzzle: string; cube: string }) =>
  cube === PUZZLES[puzzle].solved;

/** Equal for the same moves on the same puzzle. */
export const solutionKey = ({ puzzle, cube, moves }: Place) => `${puzzle} ${cube} ${moves}`;

function screenFor({ puzzle }: Given, screen: string) {
  // To the address the grid's editor is a screen of its own, so that Back closes it.
  if (screen === "grid") return "photos";
  // Back, Forward or a link may lead to Compare with a puzzle that has nothing to compare.
  return screen === "compare" && !PUZZLES[puzzle].compared.length ? "check" : screen;
}

function placeOf({ screen, method, followed, present, photos }: State): Place {
  if (screen === "follow") return followed;
  if (screen === "photos" && photos.isAdjusting) screen = "grid";
  const { puzzle, cube, scramble, hold, doubtful, isLocked } = present;
  const layers = isLocked || isUntouched(present) ? "locked" : "free";
  const candidates = present.candidates?.join(" ") ?? "";
  const given = { puzzle, cube, scramble, hold, layers, doubtful: doubtful.join(" ") };
  return { ...freshPlace("cube"), ...given, candidates, screen, method };
}

function givenAt(place: Place): Given {
  const { puzzle, cube, scramble, hold, doubtful, layers } = place;
  const listed = place.candidates ? place.candidates.split(" ") : [];
  const candidates = listed.includes(cube) ? listed : undefined;
  const isLocked = layers === "locked" && !isUntouched({ puzzle, cube });
  const stickers = doubtful.split(" ").filter(Boolean).map(Number);
  return { ...FRESH, puzzle, cube, scramble, hold, doubtful: stickers, candidates, isLocked };
}

/** Whether a painting has blanks, or may still have a mistake. */
export const isPainting = ({ cube, copiedBy, isKnownLegal }: Given) =>
  cube.includes(BLANK) || (copiedBy === "painting" && !isKnownLegal);

export const routing: Routing<"cube", State> = {
  placeOf,

  opened(place) {
    const [present, { method }] = [givenAt(place), place];
    const rest = { isPasting: false, pasted: "", proved: [], followed: place, playing: false };
    const scans = { photos: photos.NONE, scanner: newScanner() };
    const screen = screenFor(present, place.screen);
    return { present, past: [], screen, method, ...rest, ...scans };
  },

  revisited(state, place) {
    const isOther = place.screen === "follow" && solutionKey(place) !== solutionKey(state.followed);
    return { ...go(state, place.screen), followed: isOther ? place : state.followed };
  },
};

function go(state: State, screen: string): State {
  // After "Solve another cube" there is no cube to check, so the one that was followed comes back.
  const isLeavingSolution = state.screen === "follow" && ["check", "compare"].includes(screen);
  const hasNoCube = isUntouched(state.present);
  const kept = isLeavingSolution && hasNoCube ? changed(state, givenAt(state.followed)) : state;
  const ended = { cursor: undefined, playing: false, cameraFault: undefined };
  const isAdjusting = screen === "grid" && !!photos.selectedIn(state.photos);
  const shown = {
    screen: screenFor(kept.present, screen),
    photos: photos.adjust(state.photos, isAdjusting),
  };
  const isForLesson = state.isForLesson && screen !== "start";
  return { ...kept, ...shown, ...ended, isForLesson };
}

/** After a solution, the photos and the scan are of a cube that is no more. */
const withoutScans = (state: State): State => ({
  ...state,
  photos: { ...photos.clear(state.photos), areSpent: false },
  scanner: newScanner(),
});

function enter(state: State, given: Partial<Given>): State {
  const entered = changed(state, { ...freshOf(state.present.puzzle), isLocked: true, ...given });
  return go({ ...entered, isPasting: false }, "check");
}

/** `seen` are the stickers that the user has looked at, which are no longer in doubt. */
function repaint(state: State, cube: string, seen: number[], more?: Partial<Given>): State {
  const { present } = state;
  const doubtful = present.doubtful.filter((sticker) => !seen.includes(sticker));
  if (cube === present.cube) {
    const isSame = doubtful.length === present.doubtful.length;
    return isSame ? state : changed(state, { doubtful, schemeChange: undefined });
  }
  const copiedBy = present.copiedBy ?? (present.cube.includes(BLANK) ? "painting" : undefined);
  return changed(state, {
    ...freshOf(present.puzzle),
    cube,
    doubtful,
    isLocked: true,
    copiedBy,
    asScanned: present.asScanned,
    ...more,
  });
}

function enterScanned(state: State, scanned: Scanned, asScanned?: string): State {
  const { size, cube, doubtful, alternatives } = scanned;
  const candidates = alternatives.length ? [cube, ...alternatives] : undefined;
  const puzzle = cubeOfSize(size)!.name;
  return enter(state, { puzzle, cube, doubtful, candidates, copiedBy: "photos", asScanned });
}

/** The doubts are of the likeliest cube. In another, those stickers are elsewhere. */
const doubtsIn = ({ cube, doubtful, candidates }: Given) =>
  !candidates || candidates[0] === cube ? doubtful : [];

/**
 * The reading of photos that were accepted before comes back with the corrections made since.
 * If there were none and several cubes fit, it asks again, starting at the one that was chosen.
 */
function accept(state: State, scanned: Scanned): State {
  const asScanned = JSON.stringify([scanned.cube, scanned.grids.map(({ corners }) => corners)]);
  const { present } = state;
  const entered = enterScanned(state, scanned, asScanned);
  if (asScanned !== present.asScanned) return entered;
  const asksAgain = !present.candidates && entered.present.candidates?.includes(present.cube);
  return asksAgain ? amended(entered, { cube: present.cube }) : go(state, "check");
}

function startPainting(state: State, scheme: string): State {
  const puzzle = PUZZLES[state.present.puzzle];
  const cube = unpainted(puzzle, scheme);
  return { ...enter(state, { cube, copiedBy: "painting" }), cursor: nextBlank(puzzle, cube) };
}

const startScan = (state: State): State => ({ ...go(state, "camera"), scanner: newScanner() });

const onPhotos =
  <Values extends unknown[]>(action: (before: photos.Photos, ...values: Values) => photos.Photos) =>
  (state: State, ...values: Values): State => {
    const after = action(state.photos, ...values);
    const areSpent = after.areSpent && after.present === state.photos.present;
    return { ...state, photos: { ...after, areSpent } };
  };

export const actions = {
  go,
  enter,
  accept,

  addPhoto: onPhotos(photos.add),
  removePhoto: onPhotos(photos.remove),
  clearPhotos: onPhotos(photos.clear),
  selectPhoto: onPhotos(photos.select),
  adjustGrid: onPhotos(photos.adjust),
  placeGrid: onPhotos(photos.place),
  undoPhotos: onPhotos(photos.undo),

  startScan,

  /** From the first screen. Back from a solution still finds the photos that led to it. */
  showCube: (state: State, screen: "camera" | "photos") =>
    go(state.photos.areSpent ? withoutScans(state) : state, screen),

  /** Its evidence is dropped, or a return to the camera would end at once with the same cube. */
  finishScan: (state: State, scanned: Scanned) => enterScanned(startScan(state), scanned),

  giveUpCamera: (state: State, cameraFault?: CameraFault): State => ({
    ...go(state, "photos"),
    cameraFault,
  }),

  /** The cursor returns to a sticker whose painting is undone. */
  undo(state: State): State {
    const before = undone(state);
    const { puzzle, cube } = before.present;
    if (puzzle !== state.present.puzzle) return { ...before, cursor: undefined };
    const isPaintingShown = state.cursor !== undefined || cube.includes(BLANK);
    if (state.screen !== "check" || !isPaintingShown || cube === state.present.cube) return before;
    return {
      ...before,
      cursor: onlyDifference(cube, state.present.cube) ?? nextBlank(PUZZLES[puzzle], cube),
    };
  },

  reset: (state: State) => changed(state, freshOf(state.present.puzzle)),

  startAnother(state: State): State {
    const fresh = go(changed(state, freshOf(state.present.puzzle)), "start");
    return PUZZLES[state.followed.puzzle].has_photos ? withoutScans(fresh) : fresh;
  },

  /** A puzzle that was chosen before comes back as it was left. */
  choosePuzzle(state: State, puzzle: string): State {
    if (puzzle === state.present.puzzle) return state;
    const earlier = state.past.findLast((given) => given.puzzle === puzzle);
    return changed(state, { ...freshOf(puzzle), ...earlier, schemeChange: undefined });
  },

  turn: (state: State, cube: string) =>
    changed(state, { ...freshOf(state.present.puzzle), cube, hold: state.present.hold }),

  correct: (state: State, cube: string, stickers: number[]) =>
    repaint(state, cube, stickers, { hold: state.present.hold }),

  showCandidate: (state: State, cube: string) => amended(state, { cube }),

  /** Undo asks again. */
  acceptCandidate: (state: State) =>
    changed(state, { doubtful: doubtsIn(state.present), candidates: undefined }),

  confirmLegal: (state: State) => amended(state, { isKnownLegal: true }),

  lock: (state: State, isLocked: boolean) => amended(state, { isLocked }),

  showPaste: (state: State, isPasting: boolean): State => ({ ...state, isPasting }),

  paste: (state: State, pasted: string): State => ({ ...state, pasted }),

  moveCursor: (state: State, cursor?: number): State => ({ ...state, cursor }),

  startPainting,

  /** The real cube has been turned since any earlier copy, so only a painting in hand goes on. */
  copyForLesson(state: State, screen: "camera" | "photos" | "check", scheme: string): State {
    const { puzzle, cube } = state.present;
    if (screen === "check" && puzzle === CUBE.name && isPainting(state.present)) {
      return { ...go(state, "check"), isForLesson: true, cursor: nextBlank(CUBE, cube) };
    }
    const fresh = { ...withoutScans(changed(state, FRESH)), isForLesson: true };
    return screen === "check" ? startPainting(fresh, scheme) : go(fresh, screen);
  },

  leaveLesson: (state: State): State => ({ ...state, isForLesson: false }),

  /** Different centres stay different: two of them trade colours. */
  paint(state: State, sticker: number, colour: string) {
    let { cube } = state.present;
    const puzzle = PUZZLES[state.present.puzzle];
    const centres = centresOf(puzzle, cube);
    if (isCentre(puzzle, sticker) && isScheme(puzzle, centres)) {
      cube = painted(cube, puzzle.faces[centres.indexOf(colour)].centre!, cube[sticker]);
    }
    return repaint(state, painted(cube, sticker, colour), [sticker]);
  },

  /**
   * A cube that was given without colours takes the new scheme's, and an unfinished painting takes
   * its centres. Any other stays as it is: new centres could make it a different legal cube.
   */
  applyScheme(state: State, schemeChange: SchemeChange): State {
    const { cube, hold, meant } = state.present;
    const puzzle = PUZZLES[state.present.puzzle];
    if (hold) {
      const newHold = puzzle.schemes[schemeChange.to];
      if (!newHold || !isScheme(puzzle, hold) || newHold === hold) return state;
      return changed(state, {
        cube: recoloured(cube, hold, newHold),
        hold: newHold,
        meant: meant && { ...meant, cube: recoloured(meant.cube, hold, newHold) },
        schemeChange,
      });
    }
    if (!cube.includes(BLANK)) return state;
    return repaint(state, withCentres(puzzle, cube, schemeChange.to), [], { schemeChange });
  },

  chooseMethod: (state: State, method: string): State => ({ ...state, method }),

  keepBest(state: State, best: NonNullable<State["best"]>): State {
    const isBetter = state.best?.cube !== best.cube || best.length < state.best.length;
    return isBetter ? { ...state, best } : state;
  },

  /** The same solution resumes, unless it was finished: `last` is the step of its last move. */
  follow(state: State, method: string, moves: string, last: number, stages = ""): State {
    const earlier = state.followed;
    const place = { ...placeOf(state), screen: "follow", method, moves, stages };
    const resumes = solutionKey(earlier) === solutionKey(place) && earlier.step <= last;
    const followed = { ...place, step: resumes ? earlier.step : 0 };
    const proof = method === "optimal" ? [solutionKey(place)] : [];
    const proved = [...state.proved, ...proof].slice(-MOST_PROOFS);
    const areSpent = state.photos.areSpent || PUZZLES[place.puzzle].has_photos;
    return { ...go(state, "follow"), followed, proved, photos: { ...state.photos, areSpent } };
  },

  stepTo: (state: State, step: number, playing: boolean): State => ({
    ...state,
    followed: { ...state.followed, step },
    playing,
  }),
};
