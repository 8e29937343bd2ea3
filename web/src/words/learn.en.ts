/** The words of the Learn page, and of the beginner's rules in the player. */
export const learn = {
  ruleParts: { look: "Look", hold: "Hold", do: "Do", see: "See" },
  doSequence: (name: string) => `Do the ${name}.`,
  inSequence: (name: string, number: number, all: number) =>
    `The ${name}: ${number ? `move ${number} of ${all}` : `${all} moves`}.`,
  showAllColours: "Show every colour",

  learnTitle: "Learn the cube",
  startStage: (number: number) =>
    number === 1 ? "Start with stage 1" : `Go on with stage ${number}`,
  leftHanded: "Left-handed",
  sheet: "Sheet to print",
  print: "Print",
  saveSheet: "Save as a file",

  rules: "The rules",
  fromAbove: "The pictures are from above, with the front at the bottom.",
  watchExample: "See an example",
  example: "Example",
  anotherExample: "Another example",
  practise: "Practise",
  stageDone: "This stage is finished.",
  nextStage: "Next stage",

  turnItHere:
    "Turn with the buttons below, or drag a sticker. Drag beside the cube to look around.",
  turnButtons: "Turns",
  newCase: "New case",
  onRealCube: "Use my cube",
  onScreen: "Use the screen",
  cameApart: "An earlier stage has come apart. Undo, or follow the hints to mend it.",
  hintsFollowScreen:
    "Hints are for the cube on the screen. If yours looks different, press “I'm lost”.",
  setUpCase: ["Set up a case", "If your cube has this stage finished"],
  startFinished: "Start with this stage finished on your cube. The grey stickers can be anything.",
  caseIsSetUp: "Now solve this stage.",

  lost: "I'm lost",
  yourCube: "Your own cube",
  showYourCube: "Show me your cube as it is now, and we'll go on from the stage that it is at.",
  noLessonsFor: (name: string) => `The lessons are for the 3x3x3. You can solve this ${name} here.`,
  goOnLearning: "Go on learning",
  justSolve: "Just solve it",
  cubeIsHere: "Your cube is at this stage.",
};
