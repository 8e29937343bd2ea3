/** The Review page's words. */
export const review = {
  title: "Review a solve",
  welcome: "See your CFOP or Roux solve stage by stage, beside shorter and easier ways.",
  fields: {
    scramble: "The scramble, or a link to alg.cubing.net or Twizzle",
    solution: "The moves that you made",
  },
  review: "Review it",
  openFile: "Open a file",
  example: "Try an example",
  fileNote: "A file may be a reconstruction, or a csTimer export with a smart cube's solves.",
  tooLarge: (megabytes: number) => `A file can be ${megabytes} MB at most.`,
  unread: "This file can't be read. Choose it again.",
  reviewing: "Reviewing…",

  stagesTitle: "Your solve",
  method: "Method",
  methods: { auto: "Any method", cfop: "CFOP", roux: "Roux" },
  session: "Session",
  sessionNamed: (name: string) => `Session ${name}`,
  solve: "Solve",
  solveNamed: (number: number, result: string) => `No. ${number}: ${result}`,
  listed: (shown: number, all: number) =>
    `Listing ${shown} of ${all} solves: the latest that have their moves recorded.`,
  playAll: "Play the whole solve",
  yours: "Yours",
  kind: (isShorter: boolean): string => (isShorter ? "Shorter" : "Easier"),
  seconds: (seconds: number, digits: number) => `${seconds.toFixed(digits)} s`,
  pause: (seconds: number) => `pause ${seconds.toFixed(1)} s`,
  advice: "What would save most",
  noAdvice: "No change was found that would save anything.",
  metric: "A slice counts as one move, and a rotation as none. Less effort is easier to turn.",

  wholeSolve: "The whole solve",
  whichMoves: "Which moves to play",
  endings: { reached: "Solved!", missed: "These moves don't solve the cube." },
  stageEndings: { reached: "This stage is done.", missed: "These moves don't finish the stage." },
};
