/** The Train page's words. */
type Names = Record<string, string>;

const attempts = (count: number) => `${count} attempt${count === 1 ? "" : "s"}`;

export const train = {
  title: "Train",
  note: "Scramble your own cube as shown and time one step of the solve: cases that you are slow at, or miss, come back more often.",
  drill: "What to practise",
  drills: {
    pll: "PLL",
    oll: "OLL",
    ll: "Last layer",
    "last-slot": "Last slot (F2L cases)",
    f2l: "Whole F2L",
    coll: "COLL",
    zbll: "ZBLL",
    cmll: "CMLL",
    lse: "Last six edges",
    cross: "Cross",
    "x-cross": "X-cross",
    "first-block": "First block",
    "eo-fb": "EO",
    "eo-line": "EOLine",
    "eo-cross": "EOCross",
  } as Names,
  drillNotes: {
    f2l: "The cross is solved, on the bottom.",
    "last-slot": "The open slot is at the front right.",
    cross: "The cross goes on the bottom. Its shortest solution has just this many face turns.",
    "x-cross": "The cross with the front right pair takes just this many face turns.",
    "first-block": "The block at the bottom left takes just this many face turns.",
    "eo-fb": "Orienting the edges on the F/B axis takes just this many face turns.",
    "eo-line":
      "EO with the bottom's line takes just this many face turns. 9 is rare, and slow to find.",
    "eo-cross":
      "EO with the bottom's cross takes just this many face turns. 10 is rare, and slow to find.",
  } as Names,
  /** Those that Python's English names don't serve for. */
  families: {} as Names,
  length: "Length",
  top: "Colour on top",
  anyTop: "A random colour on top",
  start: "Start",
  chosen: (chosen: number, all: number) => `${chosen} of ${all} cases`,
  all: "All",
  none: "None",
  noCase: "No case is chosen. Go back and tick some.",
  drawing: "Finding a scramble…",
  timer: "Timer",
  timerTip: (isReady: boolean, isTouch: boolean): string =>
    isReady
      ? "Let go to start"
      : isTouch
        ? "Touch here, and let go to start"
        : "Hold the space bar, and let go to start",
  stopTip: (isTouch: boolean): string =>
    isTouch ? "Touch anywhere to stop" : "Any key stops. Escape cancels.",
  reveal: "Show the answer",
  skip: "Skip",
  showCase: "Show the scrambled cube",
  goOn: "Go on training",
  latest: (count: number, mean: string) => `Last ${attempts(count)}${mean && `: mean ${mean} s`}`,
  missed: "Missed",
  markMissed: "Missed?",
  itsAnswer: "Its answer",
  remove: "Delete this attempt",
  unsaved:
    "This browser has no room for new attempts, or refuses to keep them. Go back and export your history before you close the tab.",
  history: (count: number) => `History: ${attempts(count)}`,
  historyNote: "It stays in this browser. An import adds to it, and replaces nothing.",
  export: "Export",
  import: "Import",
  clear: "Delete all",
  confirmClear: (count: number) => `Delete ${attempts(count)}? Only an export can bring them back.`,
  imported: (count: number) =>
    count ? `Added ${attempts(count)}.` : "Every attempt in this file is here already.",
  importFaults: {
    foreign: "This file is not an export of this page.",
    damaged: "This file is damaged or cut short.",
    newer: "This file was made by a newer unshuffle. Update to import it.",
    full: "This browser has no room for this file's attempts, or refuses to keep them.",
    large: "This file is too large to be a history.",
  },
  nothingChanged: "Nothing was changed.",
};
