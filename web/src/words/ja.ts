import type { Turn } from "../cube/geometry";
import type { Words } from "./en";
import { layersOf, wayOf } from "./turns";

const FACES = ["上面", "右面", "前面", "下面", "左面", "後面"];
const SIDES = [
  ["左", "右"],
  ["下", "上"],
  ["奥", "手前"],
];
const MIDDLES = ["まん中の縦の列", "まん中の段", "手前と奥のあいだの層"];
const WAYS = [
  ["奥へ回します（上向き）", "手前へ回します（下向き）"],
  ["左へ回します", "右へ回します"],
  ["時計回りに回します", "反時計回りに回します"],
];

function turn(move: Turn) {
  const { kind, end } = layersOf(move);
  const side = SIDES[move.axis][end];
  const subject = {
    face: `${side}の${["列", "段", "面"][move.axis]}`,
    wide: `${side}の2${["列", "段", "層"][move.axis]}`,
    slice: MIDDLES[move.axis],
    whole: "キューブ全体",
  }[kind];
  if (Math.abs(move.quarters) === 2) return `${subject}を2回（半回転）回します。`;
  if (side === "奥" && kind !== "slice" && kind !== "whole") {
    return `${subject}を、上側が${["右", "左"][wayOf(move)]}へ動くように回します。`;
  }
  return `${subject}を${WAYS[move.axis][wayOf(move)]}。`;
}

export const ja: Words = {
  pages: { cube: "キューブ", finder: "手順検索", tiles: "15パズル", tree: "ツリー" },
  copyLink: "このパズルのリンクをコピー",
  linkCopied: "リンクをコピーしました",
  showLetters: "色に文字をつける",
  lightTheme: "ライトテーマ",
  darkTheme: "ダークテーマ",
  linkFaults: {
    damaged: "リンクが壊れているか途中で切れているため、パズルを開けません。",
    newer: "このリンクは新しい unshuffle で作られました。更新してから開いてください。",
  },
  noServer:
    "アプリが応答しません。「unshuffle app」をもう一度起動し、表示されたアドレスを開いてください。",
  notLoaded: "ソルバーを読み込めませんでした。接続を確認して、ページを再読み込みしてください。",

  back: "戻る",
  close: "閉じる",
  cancel: "中止",
  undo: "元に戻す",
  solve: "解く",
  goal: "ゴール",
  useThis: "これを使う",
  phases: {
    loading: "ソルバーを読み込み中…",
    preparing: "準備中（初回のみ）…",
    searching: "探索中…",
  },
  opening: "読み込み中…",
  checking: "確認中…",
  moves: (length) => `${length}手`,
  bestSoFar: (length) => `現在の最短は${length}手。`,
  noneShorter: (length) => `${length}手未満の解はありません。`,

  previous: "前へ",
  next: "次へ",
  play: "再生",
  pause: "一時停止",
  step: "ステップ",
  speed: "速さ",

  colours: {
    W: "白",
    Y: "黄",
    R: "赤",
    O: "オレンジ",
    G: "緑",
    B: "青",
    ".": "灰色",
    "*": "色なし",
  },
  letters: { W: "白", Y: "黄", R: "赤", O: "橙", G: "緑", B: "青" },
  cubePicture: "3Dのキューブ",
  turnTip:
    "ステッカーをドラッグすると層が、背景をドラッグすると全体が回ります。キーは U D L R F B（Shift で逆回転）。",
  lookTip: "ドラッグすると、いろいろな向きから見られます。",
  reset: "そろった状態に戻す",
  lock: "層が回らないようにする",
  unlock: "層を回せるようにする",

  welcome: "キューブをそろえよう",
  welcomeNote: "今のキューブを教えてください。回し方を1手ずつ案内します。",
  ways: {
    photos: ["写真を2枚撮る", "本物のキューブなら、これが一番かんたん"],
    paint: ["色をぬる", "キューブを見ながら手で入力"],
    paste: ["スクランブルを貼る", "回転記号、54文字、展開図"],
    random: ["ランダムで試す", "くずし方の手順つき"],
    noPhotos: ["写真", "インストール版のアプリで使えます"],
  },
  pasteLabel: "回転記号、54文字の面または色、展開図",
  goOn: "このキューブで進む",

  photosTitle: "キューブを撮影",
  poses: [
    ["角をカメラに向けます", "どの角でもかまいません。3つの面が同じくらい見えるようにします。"],
    ["次は反対側の角です", "層は回さずに全体をひっくり返して、残りの3つの面を写します。"],
  ],
  faceOn: "1つの面",
  takePhoto: "カメラ",
  choosePhoto: "写真を選ぶ",
  retake: "撮り直す",
  dragCorners: "枠がずれていたら、点をキューブの角までドラッグしてください。",
  corner: (number) => `枠の角 ${number}`,
  lightTip: "自然光がおすすめです。写真のドロップもできます。写真は保存されません。",
  sixTip: "6つの面を正面から撮ってください。順番は自由です。",
  startOver: "やり直す",
  useSix: "写真6枚で読み取る",
  useTwo: "写真2枚で読み取る",
  readingPhotos: "写真を読み取り中…",
  photosRead: "54枚のステッカーをすべて読み取りました。",
  checkColours: "色を確認する",
  photosNeedApp:
    "このサイトでは写真を読み取れません。パソコンに unshuffle をインストールして、アプリを起動してください。",
  paintInstead: "戻って色をぬることもできます。2分ほどで終わります。",

  paintTitle: "色をぬりましょう",
  checkTitle: "この配色で合っていますか",
  net: "キューブの展開図",
  sticker: (face, place, colour) =>
    `${FACES[face]} ${Math.floor(place / 3) + 1}行${(place % 3) + 1}列：${colour}`,
  pressSticker: "ステッカーを押すと色を変えられます。",
  chooseColour: "色を選ぶ",
  scheme: "配色",
  schemes: { YOGWRB: "黄が上", WRGYOB: "白が上", WRGBOY: "日本配色" },
  ownScheme: "このキューブの配色",
  scrambleWith: "くずすときの向き",
  top: "上",
  front: "手前",
  onTop: (colour) => `${colour}が上`,
  facingYou: (colour) => `${colour}が手前`,
  toPaint: (blank) => `あと${blank}枚です。どの面かは、まん中の色で見分けます。`,
  doubts: (doubts) => `「?」のついた${doubts}枚を、キューブと見くらべてください。`,
  manyFixes: (fixes) =>
    `直し方は${fixes}通りあるので、キューブと見くらべてください。最有力の候補：`,
  otherFixes: "ほかの候補",
  fixIt: "直す",
  valid: "このキューブはそろえられます。",
  alreadySolved: "このキューブはもうそろっています。",

  method: "解き方",
  methods: {
    "two-phase": "クイック",
    beginner: "初心者",
    cfop: "CFOP",
    roux: "Roux",
    optimal: "最短",
    unproved: "見つかった中で最短（未証明）",
    ruf: "R U F のみ",
  },
  methodNotes: {
    "two-phase": "約20手。いちばん早くそろいます。",
    beginner: "1段ずつ。長めですが、覚えられます。",
    cfop: "競技向け。クロス、ペア、最後の段。",
    roux: "競技向け。左右のブロックからそろえます。",
    optimal: "最少の手数を、最長90秒かけて証明します。",
  },
  useBest: "ここまでの最短を使う",
  compare: "くらべる",
  compareTitle: "4つの解き方",
  follow: "手順を見る",
  solution: "解き方",
  holdLikeThis: "まん中の色をこの向きにして持ちます。",
  stagesAhead: (stages) =>
    `全部で${stages}段階です。キューブの矢印のとおりに回して、「次へ」を押してください。`,
  turn,
  allMoves: "すべての手順",
  another: "別のキューブを解く",
  alreadyDone: "もうできています",
  solved: "そろいました。おめでとう！",

  finderTitle: "手順をさがす",
  sides: { cube: "開始", goal: "ゴール" },
  goals: {
    solved: "完成",
    cross: "クロス",
    "x-cross": "Xクロス",
    pair: "F2Lペア",
    f2l: "F2L",
    eoll: "エッジの向き",
    oll: "OLL",
    coll: "COLL",
    "first-block": "第1ブロック",
    "second-block": "第2ブロック",
    cmll: "CMLL",
  },
  paintedGoal: "自分でぬった形",
  setUp: "手順から開始状態を作る",
  setUpLabel: "回転記号、または54文字（* は何色でもよい）",
  undoMoves: "この手順でそろう状態にする",
  allowedMoves: "使う回転",
  halfTurns: "180度だけ回す",
  options: "詳しい設定",
  listAnswers: "表示する手順",
  shortestOnly: "最短のものすべて",
  upTo: (length) => `${length}手以下すべて`,
  counting: "数え方",
  metrics: { stm: "スライスも1手（STM）", htm: "外側の面ごと（HTM）", qtm: "90度ごと（QTM）" },
  freeAuf: "前後の U は数えない（AUF）",
  find: "さがす",
  answers: (answers) => `${answers}件の手順`,
  ranked: (shown, all) =>
    `回しやすい順${shown < all ? `の上位${shown}件` : ""}です。押すと再生します。`,
  effort: (score) => `負担 ${score.toFixed(1)}`,
  algorithm: "手順",
  goalReached: "手順はこれで終わりです。",

  board: "盤面。矢印キーでタイルが動きます。",
  slideTip: "空きマスと同じ列のタイルをクリックすると動きます。そのあとは矢印キーも使えます。",
  offTheBoard: "このリンクの手順は途中で盤面の外に出るため、そこから先は省きました。",
  hint: "ヒント",
  movesMade: "手数",
  size: "大きさ",
  shuffle: "まぜる",
  typeBoard: "盤面を入力する",
  tilesTitle: "スライドパズル",
  tilesNote: "タイルを押して動かし、数字を順番にならべましょう。",
  tilesLabel: "数字を1行ずつ。空きマスは 0",
  tileGoals: { last: "空きが最後", first: "空きが最初", snail: "うずまき" },
  inPlace: "正しい位置",
  movesLeft: "残り",
  treeTitle: "スライドツリー",
  treeNote: "輪を作らずに、すべての線を1本の木につなげます。手数が少ないほど高得点です。",
  treeLabel: "AtCoder AHC011 の形式：N と T、続けて16進数を N 行",
  largestTree: "最大の木",
  score: "スコア",
  oneTree: "すべてのタイルが1本の木になりました。",
};
