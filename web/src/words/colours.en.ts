/** The words of the page that compares every colour. */
export const colours = {
  coloursTitle: "Every colour at once",
  coloursNote:
    "Give a scramble, and see the best cross, x-cross, EOCross and first block for each colour on the bottom.",
  coloursLabel: "A scramble (white up, green front), a link or 54 stickers",
  randomScramble: "Random scramble",
  takeCube: "The cube from Solve",
  headings: {
    cross: "Cross",
    "x-cross": "X-cross",
    "eo-cross": "EOCross",
    "first-block": "First\nblock",
  } as Record<string, string>,
  tableNote: "The fewest face turns, with ★ for the best colour. Press one to play it.",
  cell: (goal: string, colour: string, moves: string, isBest: boolean) =>
    `${goal}, ${colour}: ${moves}${isBest ? ", the best" : ""}`,
  stepDone: "That's the whole step.",
};
