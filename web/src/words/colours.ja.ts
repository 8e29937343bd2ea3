import type { colours as english } from "./colours.en";

export const colours: typeof english = {
  coloursTitle: "全色をくらべる",
  coloursNote:
    "スクランブルを入れると、下にする色ごとに、最短のクロス、Xクロス、EOクロス、第1ブロックがわかります。",
  coloursLabel: "スクランブル（白が上、緑が手前）、リンク、または54文字",
  randomScramble: "ランダムにくずす",
  takeCube: "「そろえる」のキューブ",
  headings: {
    cross: "クロス",
    "x-cross": "X\nクロス",
    "eo-cross": "EO\nクロス",
    "first-block": "第1\nブロック",
  },
  tableNote: "外側の面だけで回す最短手数です。★はいちばん短い色。押すと再生します。",
  cell: (goal, colour, moves, isBest) => `${goal}、${colour}：${moves}${isBest ? "（最短）" : ""}`,
  stepDone: "このステップはこれで完成です。",
};
