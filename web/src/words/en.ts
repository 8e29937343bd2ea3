/** The page's own words. Python's sentences are translated in unshuffle/app. */
import type { Turn } from "../cube/geometry";
import { layersOf, wayOf } from "./turns";

type Names = Record<string, string>;

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text: string) => text[0].toUpperCase() + text.slice(1);

const FACES = ["Top", "Right", "Front", "Bottom", "Left", "Back"];
const SIDES = [
  ["left", "right"],
  ["bottom", "top"],
  ["back", "front"],
];
const MIDDLES = ["upright middle slice", "level middle slice", "slice behind the front"];
const WAYS = [
  ["up, away from you", "down, toward you"],
  ["to the left", "to the right"],
  ["clockwise", "anticlockwise"],
];

function turn(move: Turn) {
  const { kind, end } = layersOf(move);
  const side = SIDES[move.axis][end];
  const subject = {
    face: `the ${side} ${move.axis === 1 ? "layer" : "side"}`,
    wide: `the two ${side} layers`,
    slice: `the ${MIDDLES[move.axis]}`,
    whole: "the whole cube",
  }[kind];
  if (Math.abs(move.quarters) === 2) return `Turn ${subject} twice.`;
  // "Clockwise" would mislead here: the notation looks at the back from behind.
  if (side === "back" && kind !== "slice" && kind !== "whole") {
    return `Turn ${subject} so that the top goes ${["right", "left"][wayOf(move)]}.`;
  }
  return `Turn ${subject} ${WAYS[move.axis][wayOf(move)]}.`;
}

export const en = {
  pages: { cube: "Cube", finder: "Finder", tiles: "Tiles", tree: "Tree" },
  copyLink: "Copy a link to this puzzle",
  linkCopied: "Link copied",
  showLetters: "Letters on the colours",
  lightTheme: "Light theme",
  darkTheme: "Dark theme",
  linkFaults: {
    damaged: "This link is damaged or cut short, so its puzzle can't be opened.",
    newer: "This link was made by a newer unshuffle. Update to open it.",
  },
  noServer: "The app isn't answering. Start “unshuffle app” again, and use the address it gives.",
  notLoaded: "The solver couldn't be loaded. Check your connection, and reload the page.",

  back: "Back",
  close: "Close",
  cancel: "Cancel",
  undo: "Undo",
  solve: "Solve",
  goal: "Goal",
  useThis: "Use this",
  phases: {
    loading: "Loading the solver…",
    preparing: "Getting ready, the first time only…",
    searching: "Searching…",
  },
  opening: "Opening…",
  checking: "Checking…",
  moves: (length: number) => count(length, "move"),
  bestSoFar: (length: number) => `Best so far: ${length}.`,
  noneShorter: (length: number) => `None is shorter than ${length}.`,

  previous: "Previous",
  next: "Next",
  play: "Play",
  pause: "Pause",
  step: "Step",
  speed: "Speed",

  colours: {
    W: "white",
    Y: "yellow",
    R: "red",
    O: "orange",
    G: "green",
    B: "blue",
    ".": "grey",
    "*": "no colour",
  } as Names,
  letters: { W: "W", Y: "Y", R: "R", O: "O", G: "G", B: "B" } as Names,
  cubePicture: "The cube in 3D",
  turnTip:
    "Drag a sticker to turn its layer, or the background to look around. Keys: U D L R F B, with Shift to reverse.",
  lookTip: "Drag to look around the cube.",
  reset: "Back to a solved cube",
  lock: "Lock the layers",
  unlock: "Unlock the layers to turn them",

  welcome: "Let's solve your cube",
  welcomeNote: "Show me the cube as it is now, and I'll show you every turn.",
  ways: {
    photos: ["Take two photos", "The quickest way with a real cube"],
    paint: ["Paint the stickers", "Copy the colours by hand"],
    paste: ["Paste a scramble", "Moves, 54 letters or a net"],
    random: ["Try a random cube", "With the moves that make it"],
    noPhotos: ["Photos", "These need the installed app"],
  },
  pasteLabel: "Moves, 54 facelets or colours, or a net",
  goOn: "Go on with this cube",

  photosTitle: "Photograph your cube",
  poses: [
    ["Point a corner at the camera", "Any corner will do. Three sides should show about equally."],
    [
      "Now the opposite corner",
      "Turn the whole cube over, twisting nothing, so that the other three sides show.",
    ],
  ],
  faceOn: "One side",
  takePhoto: "Camera",
  choosePhoto: "Choose a photo",
  retake: "Retake",
  dragCorners: "If the grid is off, drag its dots onto the corners of the cube.",
  corner: (number: number) => `Corner ${number} of the grid`,
  lightTip: "Daylight works best. Photos can be dropped here too, and aren't kept.",
  sixTip: "Take each side from straight in front, in any order.",
  startOver: "Start over",
  useSix: "Use six photos instead",
  useTwo: "Use two photos instead",
  readingPhotos: "Reading the photos…",
  photosRead: "All 54 stickers were read.",
  checkColours: "Check the colours",
  photosNeedApp: "This site can't read photos. Install unshuffle on a computer, and start its app:",
  paintInstead: "Or go back and paint the stickers, which takes about two minutes.",

  paintTitle: "Paint your cube",
  checkTitle: "Is this your cube?",
  net: "The cube unfolded",
  sticker: (face: number, place: number, colour: string) =>
    `${FACES[face]} face, row ${Math.floor(place / 3) + 1}, column ${(place % 3) + 1}: ${colour}`,
  pressSticker: "Press a sticker to change its colour.",
  chooseColour: "Choose a colour",
  scheme: "Colour scheme",
  schemes: { YOGWRB: "Yellow up", WRGYOB: "White up", WRGBOY: "Japanese" } as Names,
  ownScheme: "As on this cube",
  scrambleWith: "Scramble with",
  top: "Top",
  front: "Front",
  onTop: (colour: string) => `${capital(colour)} on top`,
  facingYou: (colour: string) => `${capital(colour)} facing you`,
  toPaint: (blank: number) =>
    `${count(blank, "sticker")} to paint. The middle of each side tells you which side it is.`,
  doubts: (doubts: number) =>
    `Compare the ${doubts === 1 ? "sticker" : `${doubts} stickers`} marked ? with your cube.`,
  manyFixes: (fixes: number) =>
    `${fixes} different changes would work, so look at your cube. The likeliest:`,
  otherFixes: "The others",
  fixIt: "Fix it",
  valid: "This cube can be solved.",
  alreadySolved: "This cube is solved already.",

  method: "Method",
  methods: {
    "two-phase": "Quick",
    beginner: "Beginner",
    cfop: "CFOP",
    roux: "Roux",
    optimal: "Shortest",
    unproved: "Best found, not proved shortest",
    ruf: "R U F only",
  } as Names,
  methodNotes: {
    "two-phase": "About 20 moves, found at once.",
    beginner: "Layer by layer: longer, but you can learn it.",
    cfop: "For speedcubers: cross, pairs, last layer.",
    roux: "For speedcubers: two blocks, then slices.",
    optimal: "The fewest moves, if 90 seconds can prove it.",
  } as Names,
  useBest: "Use the best so far",
  compare: "Compare",
  compareTitle: "Four ways to solve it",
  follow: "Follow",
  solution: "Solution",
  holdLikeThis: "Hold your cube with these centres:",
  stagesAhead: (stages: number) =>
    `There ${stages === 1 ? "is" : "are"} ${count(stages, "stage")}. Follow the arrow on the cube, and press Next after each turn.`,
  turn,
  allMoves: "All the moves",
  another: "Solve another cube",
  alreadyDone: "Done already",
  solved: "Solved. Well done!",

  finderTitle: "Find an algorithm",
  sides: { cube: "From", goal: "To" },
  goals: {
    solved: "Solved",
    cross: "Cross",
    "x-cross": "X-cross",
    pair: "F2L pair",
    f2l: "F2L",
    eoll: "Edges oriented",
    oll: "OLL",
    coll: "COLL",
    "first-block": "First block",
    "second-block": "Second block",
    cmll: "CMLL",
  } as Names,
  paintedGoal: "Painted",
  setUp: "Set up the case from moves",
  setUpLabel: "Moves, or 54 stickers with * for any",
  undoMoves: "These moves solve the case",
  allowedMoves: "Moves",
  halfTurns: "Half turns only",
  options: "More options",
  listAnswers: "List",
  shortestOnly: "All the shortest",
  upTo: (length: number) => `All up to ${count(length, "move")}`,
  counting: "Count",
  metrics: { stm: "Slice turns (STM)", htm: "Face turns (HTM)", qtm: "Quarter turns (QTM)" },
  freeAuf: "U before and after is free (AUF)",
  find: "Find",
  answers: (answers: number) => count(answers, "algorithm"),
  ranked: (shown: number, all: number) =>
    `${shown < all ? `The best ${shown}, ranked` : "Ranked"} by effort for the hands. Press one to play it.`,
  effort: (score: number) => `effort ${score.toFixed(1)}`,
  algorithm: "Algorithm",
  goalReached: "That's the whole algorithm.",

  board: "The board. The arrow keys slide tiles.",
  slideTip: "Click a tile in line with the gap to slide it. Then the arrow keys slide tiles too.",
  offTheBoard: "Some of this link's moves leave the board, so they are left out.",
  hint: "Hint",
  movesMade: "Moves",
  size: "Size",
  shuffle: "Shuffle",
  typeBoard: "Type a board",
  tilesTitle: "Sliding tiles",
  tilesNote: "Press a tile to slide it, and put the numbers in order.",
  tilesLabel: "The numbers row by row, with 0 for the gap",
  tileGoals: { last: "Gap last", first: "Gap first", snail: "Spiral" },
  inPlace: "In place",
  movesLeft: "To go",
  treeTitle: "Sliding tree",
  treeNote: "Join all the lines into one tree with no loop. Fewer moves score more.",
  treeLabel: "As in AtCoder's contest AHC011: N and T, then N rows of hex digits",
  largestTree: "Largest tree",
  score: "Score",
  oneTree: "Every tile is in one tree.",
};

export type Words = typeof en;
