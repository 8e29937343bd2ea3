/** The page's own words. Python's sentences are translated in unshuffle/messages. */
import type { Description as Puzzle, NamedTurn, Side } from "../transport/description";
import { colours } from "./colours.en";
import { learn } from "./learn.en";
import { review } from "./review.en";
import { train } from "./train.en";
import { approachTo, isAboutCorner, isAtBack, sidesRound, watchedSide } from "./turns";

type Names = Record<string, string>;

const count = (number: number, noun: string) => `${number} ${noun}${number === 1 ? "" : "s"}`;
const capital = (text: string) => text[0].toUpperCase() + text.slice(1);

const PUZZLES: Names = { "3x3x3": "3x3x3", "2x2x2": "2x2x2", pyraminx: "Pyraminx", skewb: "Skewb" };
const noun = ({ family, name }: Puzzle) => (family === "cube" ? "cube" : PUZZLES[name]);
const face = (place: Side[]) => `${capital(place.join(" "))} face`;

const NUMBERS = "no one two three four five six seven".split(" ");
const MIDDLES: Names = {
  left: "upright middle slice",
  bottom: "level middle slice",
  front: "slice behind the front",
};
const WAYS: Names = {
  "front up": "up, away from you",
  "front down": "down, toward you",
  "front left": "to the left",
  "front right": "to the right",
  "top right": "clockwise",
  "top left": "anticlockwise",
};

function turn(move: NamedTurn, puzzle: Puzzle) {
  const [place, side] = [move.place.join(" "), watchedSide(move, puzzle)];
  const subject = {
    face: `the ${place} ${place === "top" || place === "bottom" ? "layer" : "side"}`,
    wide: `the ${NUMBERS[move.layers.length]} ${place} layers`,
    slice: `the ${MIDDLES[place]}`,
    whole: `the whole ${noun(puzzle)}`,
    tip: `only the ${place} tip`,
    corner: `the ${place} corner, ${count(move.layers.length, "layer")} deep,`,
    half: `the half around the ${place} corner`,
  }[move.part];
  const way = WAYS[`${side} ${move.goes}`];
  if (Math.abs(move.steps) === 2) {
    return move.part === "whole" ? `Turn ${subject} ${way}, twice.` : `Turn ${subject} twice.`;
  }
  if (isAboutCorner(move)) return `Turn ${subject} so that its ${side} side goes ${move.goes}.`;
  if (isAtBack(move)) return `Turn ${subject} so that the top goes ${move.goes}.`;
  return `Turn ${subject} ${way}.`;
}

const amount = ({ steps }: NamedTurn, { order }: Puzzle): string =>
  order === 3
    ? "A third of a turn"
    : Math.abs(steps) === 2
      ? "Two quarter turns"
      : "A quarter turn";

const turnTo = (puzzle: Puzzle, face: number) =>
  ({
    first: "Hold it with any side facing you, and paint that side. This is the first hold.",
    standing: "Hold it with a tip on top and a side facing you. This is the first hold.",
    round:
      sidesRound(puzzle, face) === 1
        ? "From the first hold, keep the top on top, and turn it all to the left by one side."
        : `Turn it all to the left by one more side, to ${sidesRound(puzzle, face)} sides from the first hold.`,
    top: "Go back to the first hold. Tip it toward you, until the top faces you.",
    bottom: "Go back to the first hold. Tip it away, until the bottom faces you.",
  })[approachTo(puzzle, face)];

export const en = {
  ...colours,
  ...learn,
  train,
  pages: {
    cube: "Solve",
    learn: "Learn",
    improve: "Improve",
    review: "Review",
    train: "Train",
    colours: "Every colour",
    finder: "Algorithms",
    tiles: "Tiles",
    tree: "Tree",
  },
  review,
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
  noScanner: "The scanner couldn't be downloaded. Check your connection, and try again.",
  oldRelease: "This site has been updated. Reload the page to get the scanner.",
  notLoaded: "The solver couldn't be loaded. Check your connection, and try again.",

  back: "Back",
  close: "Close",
  cancel: "Cancel",
  cancelled: "This was cancelled before it was done.",
  tryAgain: "Try again",
  undo: "Undo",
  solve: "Solve",
  goal: "Goal",
  useThis: "Use this",
  phases: {
    loading: "Loading the solver…",
    waiting: "Waiting for another search to end…",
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
  cubePicture: (puzzle: Puzzle) => `The ${noun(puzzle)} in 3D`,
  turnTip: (keys: string) =>
    `Drag a sticker to turn its layer, or the background to look around. Keys: ${keys}, with Shift to reverse.`,
  lookTip: (puzzle: Puzzle) => `Drag to look around the ${noun(puzzle)}.`,
  reset: (puzzle: Puzzle) => `Back to a solved ${noun(puzzle)}`,
  lock: "Lock the layers",
  unlock: "Unlock the layers to turn them",

  puzzle: "Puzzle",
  puzzles: PUZZLES,
  bigger: "Bigger",
  welcome: (puzzle: Puzzle) => `Let's solve your ${noun(puzzle)}`,
  welcomeNote: (puzzle: Puzzle) =>
    `Show me the ${noun(puzzle)} as it is now, and I'll show you every turn.`,
  ways: (puzzle: Puzzle) => ({
    camera: ["Scan with the camera", "Just turn the cube in front of it"],
    photos: ["Take photos", puzzle.least_photos === 2 ? "Two are enough" : "One of each face"],
    paint: ["Paint the stickers", "Copy the colours by hand"],
    paintOn: ["Paint the stickers", "Go on where you stopped"],
    paste: ["Paste a scramble", `Moves, ${puzzle.stickers.length} letters or a net`],
    random: [`Try a random ${noun(puzzle)}`, "With the moves that make it"],
  }),
  pasteLabel: (puzzle: Puzzle) => `Moves, ${puzzle.stickers.length} facelets or colours, or a net`,
  goOn: (puzzle: Puzzle) => `Go on with this ${noun(puzzle)}`,

  photosTitle: "Photograph your cube",
  poses: ["Point a corner at the camera", "Then the opposite corner"],
  photosTip:
    "Two photos of three faces each are enough, but any mix of one, two or three faces will do. Twist nothing in between. Daylight works best.",
  facePoses: ["Hold one face square to the camera", "Then each of the other five"],
  facePhotosTip:
    "Take one photo of each face, in any order and any way up. Twist nothing in between. Daylight works best.",
  dropTip: "Photos can be dropped here too.",
  privacy: {
    photos: {
      device: "Photos never leave this device.",
      network: "Photos go only to the computer that runs unshuffle, over your own network.",
    },
    video: {
      device: "The video never leaves this device, and isn't kept.",
      network: "The video goes only to the computer that runs unshuffle, and isn't kept.",
    },
  },
  takePhoto: "Take a photo",
  choosePhotos: "Choose photos",
  retake: "Retake",
  replace: "Replace",
  photoList: "Your photos",
  photo: (number: number) => `Photo ${number}`,
  removePhoto: "Remove this photo",
  startOver: "Start over",
  faces: (faces: number) => count(faces, "face"),
  unseen: (stickers: number) => `${count(stickers, "sticker")} unseen`,
  noCube: "no cube found",
  needsCare: "needs a look",
  adjustGrid: "Adjust the grid",
  placeGrid: "Place the grid",
  dragCorners: "Drag the dots onto the cube's corners.",
  notACube: "These dots make no cube yet.",
  facesInPhoto: "Faces in this photo",
  corner: (number: number) => `Corner ${number} of the grid`,
  wholeGrid: "The whole grid",
  zoomIn: "Zoom in on the grid",
  zoomOut: "Show the whole photo",
  resetGrid: "Reset the grid",
  done: "Done",
  checkGrid: (number: number) =>
    `The grid that you placed on photo ${number} may be off the cube. Adjust it, or reset it.`,
  ifGridIsRight: "If it is in the right place:",
  photoLost: "The browser couldn't keep this photo. Take it again, or remove it.",
  inPhoto: (number: number, cause: string) => `Photo ${number}: ${cause}`,
  fileFaults: {
    undecodable: (name: string) =>
      `This browser can't open ${name}. If it is a photo, such as a HEIC one, save it as a JPEG or take a screenshot of it, and choose that.`,
    tooLarge: (name: string, most: number) => `${name} is over ${most} MB. Save it smaller.`,
    repeated: (name: string) => `${name} is here already.`,
    noRoom: (name: string, most: number) =>
      `There is no room for ${name}: ${most} photos are the most. Remove one first.`,
    cancelled: (name: string) => `${name} wasn't opened.`,
    interrupted: (name: string) =>
      `The page was reloaded before ${name} was opened. Choose it again.`,
  },
  preparingScanner: "Getting ready…",
  readingPhotos: "Reading the photos…",
  photosRead: "The whole cube was read.",
  seenSoFar: (seen: number, all: number) => `The cube so far: ${seen} of ${all} stickers`,
  needs: "Still needed:",
  stillNeeded: "The faces still needed, by their centres",
  checkColours: "Check the colours",
  chooseCube: "Choose your cube",
  whichCube: "Which cube is yours?",
  severalFit:
    "Several cubes fit these pictures: the same faces, put together in different ways. Compare each with yours, where the faces meet.",
  candidate: (number: number, cubes: number) => `Cube ${number} of ${cubes}`,
  thisIsMine: "This one is mine",
  addCornerPhoto: "Add a photo of a corner",

  cameraTitle: "Show your cube",
  cameraPicture: "What the camera sees",
  allowCamera: "Starting the camera. Allow it if your browser asks.",
  cameraTip: "Hold the cube in front of the camera, and turn it over slowly. Twist nothing.",
  switchCamera: "Switch camera",
  cannotSwitch: "The other camera couldn't be started.",
  startAgain: "Start again",
  usePhotos: "Use photos instead",
  retryCamera: "Try the camera again",
  cameraFaults: {
    refused:
      "This page isn't allowed to use the camera. Use photos instead, or allow it in your browser's settings.",
    missing: "No camera was found, so use photos instead.",
    busy: "The camera wouldn't start: another app may be using it. Close that, or use photos instead.",
    stopped: "The camera was unplugged or switched off, so use photos instead.",
    insecure:
      "Browsers allow a live camera only over HTTPS, and this address is plain HTTP. Photos work just as well.",
    unsupported: "This browser has no live camera, so use photos instead.",
  },

  paintTitle: (puzzle: Puzzle) => `Paint your ${noun(puzzle)}`,
  checkTitle: (puzzle: Puzzle, namesSize: boolean) =>
    `Is this your ${namesSize ? puzzle.name : noun(puzzle)}?`,
  net: (puzzle: Puzzle) => `The ${noun(puzzle)} unfolded`,
  sticker: (place: Side[], row: number, column: number, colour: string) =>
    `${face(place)}, row ${row + 1}, column ${column + 1}: ${colour}`,
  pressSticker: "Press a sticker to change its colour.",
  chooseColour: "Choose a colour",
  wholeCube: ({ reference_piece }: Puzzle): string =>
    reference_piece.corner ? "All sides" : "Whole cube",
  face,
  scheme: "Colour scheme",
  schemes: { YOGWRB: "Yellow up", WRGYOB: "White up", WRGBOY: "Japanese" } as Names,
  ownScheme: "Your own",
  scrambleWith: "Scramble with",
  side: (side: Side) => capital(side),
  onSide: (colour: string, side: Side) =>
    `${capital(colour)} ${side === "top" ? "on top" : side === "front" ? "facing you" : `on the ${side}`}`,
  cornerAt: (place: Side[], brief: boolean): string =>
    place.length > 1
      ? brief
        ? "Corner:"
        : `The ${place.join(" ")} corner:`
      : brief
        ? "Upper tip:"
        : "The tip on top:",
  seenFrom: (side: Side) => `Seen from the ${side}.`,
  keepHold: "Keep your hold.",
  turnTo,
  firstHold: "In the first hold",
  otherScheme: "If your cube can't be held like this, go back and choose its colour scheme.",
  facesNamedWith: "Messages name the faces with",
  toPaint: (blank: number, { reference_piece }: Puzzle) =>
    `${count(blank, "sticker")} to paint. ${reference_piece.corner ? "Twist nothing as you go. The colours round the edge should match the sides next to it." : "The middle of each side tells you which side it is."}`,
  doubts: (doubts: number) =>
    `Compare the ${doubts === 1 ? "sticker" : `${doubts} stickers`} marked ? with your cube.`,
  manyFixes: (fixes: number, puzzle: Puzzle) =>
    `${fixes} different changes would work, so look at your ${noun(puzzle)}. The likeliest:`,
  otherFixes: "The others",
  fixIt: "Fix it",
  valid: (puzzle: Puzzle) => `This ${noun(puzzle)} can be solved.`,
  alreadySolved: (puzzle: Puzzle) => `This ${noun(puzzle)} is solved already.`,

  method: "Method",
  methods: {
    "two-phase": "Quick",
    beginner: "Beginner",
    cfop: "CFOP",
    roux: "Roux",
    optimal: "Shortest",
    unproved: "Best found, not proved shortest",
    ruf: "R U F only",
    reduction: "Quick",
    shorter: "Shorter",
  } as Names,
  methodNotes: {
    "two-phase": "About 20 moves, found at once.",
    beginner: "Layer by layer: longer, but you can learn it.",
    cfop: "As speedcubers do: cross, pairs, OLL, PLL.",
    roux: "As speedcubers do: blocks, CMLL, last edges.",
    optimal: "The fewest moves, if 90 seconds can prove it.",
    instant: "The fewest moves, found and proved at once.",
    reduction: "The centres, then the edges, then the rest.",
    shorter: "The same stages, after 20 more seconds of searching.",
  } as Names,
  needsMemory:
    "This size takes a minute or more the first time, and about 500 MB of memory. If an old phone gives up, open this link on a computer.",
  shortStyleNote: "The same stages, shorter than anyone could plan.",
  methodOptions: "Style, colour and algorithms",
  style: "Style",
  styles: { human: "Human", short: "Short" } as Names,
  bottom: "Bottom colour",
  anyColour: "Any",
  colourName: (colour: string) => capital(colour),
  ownAlgs: (method: string) =>
    `Your own algorithms for ${method === "roux" ? "CMLL" : "F2L, OLL and PLL"}, one a line or as CSV. This browser remembers them.`,
  chooseFile: "Choose a file",
  clear: "Clear",
  ownAlgsCount: (used: number) => `${used} of your own`,
  algsChecked: (used: number, unused: number) =>
    `${count(used, "algorithm")} checked and in use.${unused ? ` Not used: ${unused}, for a case that has one already or a step that this solve doesn't take them for.` : ""}`,
  algsFaults: {
    tooLong: (most: number) => `That is over ${most} kB, so nothing was changed.`,
    notText: () => "That file can't be read as UTF-8 text. Save a spreadsheet as CSV UTF-8.",
  },
  useBest: "Use the best so far",
  compare: "Compare",
  compareTitle: "Four ways to solve it",
  follow: "Follow",
  solution: "Solution",
  holdLikeThis: (puzzle: Puzzle) =>
    `Hold your ${noun(puzzle)} ${puzzle.reference_piece.corner ? "like this." : "with these centres:"}`,
  stagesAhead: (stages: number) =>
    `There ${stages === 1 ? "is" : "are"} ${count(stages, "stage")}. Follow the arrow on the cube, and press Next after each turn.`,
  stageOf: (stage: number, stages: number) => `Stage ${stage} of ${stages}.`,
  restAnyTime:
    "Rest whenever you like: this page's link keeps your place. The picture always shows your cube before the turn.",
  restHere: (stage: number) => `Stage ${stage} is done. Rest, and check the picture.`,
  turn,
  amount,
  allMoves: "All the moves",
  fromStart: "From the beginning",
  another: (puzzle: Puzzle) => `Solve another ${noun(puzzle)}`,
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
    eoll: "EOLL",
    oll: "OLL",
    coll: "COLL",
    "first-block": "First block",
    "second-block": "Second block",
    cmll: "CMLL",
    eo: "EO, any axis",
    "eo-fb": "EO on F/B",
    "eo-line": "EOLine",
    "eo-cross": "EOCross",
    dr: "DR, any axis",
    "dr-ud": "DR on U/D",
  } as Names,
  goalOrients:
    "This goal also orients pieces, which colours can't show. So it can't be painted: choose another goal to paint on.",
  paintedGoal: "Painted",
  setUp: "Set up the case from moves",
  setUpLabel: (puzzle: Puzzle) => `Moves, or ${puzzle.stickers.length} stickers with * for any`,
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
  goalMissed: "These moves don't reach the goal.",
  faultIn: { cube: "In the start:", goal: "In the goal:" },

  board: "The board. The arrow keys slide tiles.",
  slideTip: "Click a tile in line with the gap to slide it, or use the arrow keys.",
  offTheBoard: "Some of this link's moves leave the board, so they are left out.",
  pastTheLimit: "This link has more moves than the limit, so the rest are left out.",
  noMovesLeft: (limit: number) => `All ${limit} moves are used. Take some back to go on.`,
  hint: "Hint",
  movesMade: "Moves",
  size: "Size",
  shuffle: "Shuffle",
  typeBoard: "Type a board",
  tilesTitle: "Sliding tiles",
  tilesNote: "Press a tile to slide it, and put the numbers in order.",
  tilesLabel: "The numbers row by row, with 0 for the gap",
  tileGoals: { last: "Gap last", first: "Gap first", snail: "Spiral" } as Names,
  otherGoal: (goal: string) => `It can be solved if you choose the goal “${goal}”.`,
  goalPicture: "The tiles as they should end",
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
