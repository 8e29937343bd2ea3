import type { learn as english } from "./learn.en";

export const learn: typeof english = {
  ruleParts: { look: "見る", hold: "持つ", do: "回す", see: "結果" },
  doSequence: (name) => `${name}をします。`,
  inSequence: (name, number, all) =>
    `${name}（${number ? `${all}手のうち${number}手目` : `${all}手`}）`,
  showAllColours: "すべての色を表示",

  learnTitle: "そろえ方を覚える",
  startStage: (number) => (number === 1 ? "ステップ1から始める" : `ステップ${number}を続ける`),
  leftHanded: "左利き",
  sheet: "印刷用シート",
  print: "印刷",
  saveSheet: "ファイルに保存",

  rules: "ルール",
  fromAbove: "図は真上から見たもので、図の下が手前です。",
  watchExample: "お手本を見る",
  example: "お手本",
  anotherExample: "別のお手本",
  practise: "練習する",
  stageDone: "このステップができました。",
  nextStage: "次のステップ",

  turnItHere: "下のボタンか、ステッカーのドラッグで回します。背景をドラッグすると見回せます。",
  turnButtons: "回すボタン",
  newCase: "別の問題",
  onRealCube: "自分のキューブで",
  onScreen: "画面で",
  cameApart: "前のステップがくずれています。元に戻すか、ヒントにそって直しましょう。",
  hintsFollowScreen:
    "ヒントは画面のキューブのものです。手元とちがうときは「迷ったら」を押してください。",
  setUpCase: ["問題を作る", "このステップまでそろっているキューブで"],
  startFinished: "このステップまでそろえたキューブで始めます。灰色の所は何色でもかまいません。",
  caseIsSetUp: "このステップを解いてみましょう。",

  lost: "迷ったら",
  yourCube: "自分のキューブ",
  showYourCube: "今のキューブを見せてください。できている所の続きから進めます。",
  noLessonsFor: (name: string) =>
    `レッスンは3x3x3用です。これは${name}なので、ここでそろえましょう。`,
  goOnLearning: "続きを練習する",
  justSolve: "そろえるだけ",
  cubeIsHere: "あなたのキューブはこのステップです。",
};
