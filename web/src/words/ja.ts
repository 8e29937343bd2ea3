import type { Description as Puzzle, NamedTurn, Side } from "../transport/description";
import { colours } from "./colours.ja";
import type { Words } from "./en";
import { learn } from "./learn.ja";
import { review } from "./review.ja";
import { train } from "./train.ja";
import { approachTo, isAboutCorner, isAtBack, sidesRound, watchedSide } from "./turns";

type Names = Record<string, string>;

const PUZZLES: Names = {
  "3x3x3": "3x3x3",
  "2x2x2": "2x2x2",
  pyraminx: "ピラミンクス",
  skewb: "スキューブ",
};
const noun = ({ family, name }: Puzzle) => (family === "cube" ? "キューブ" : PUZZLES[name]);

const SIDES = { top: "上", bottom: "下", left: "左", right: "右", front: "手前", back: "奥" };
const FACES = { ...SIDES, front: "前", back: "後" };
const face = (place: Side[]) => `${place.map((side) => FACES[side]).join("")}面`;
/** As in 右手前・上: across, then depth, then height. */
function placeName(place: Side[]) {
  const [first, ...rest] = place.map((side) => SIDES[side]);
  return rest.length ? `${rest.reverse().join("")}・${first}` : first;
}

const MIDDLES: Names = {
  left: "まん中の縦の列",
  bottom: "まん中の段",
  front: "手前と奥のあいだの層",
};
const WAYS: Names = {
  "front up": "奥へ回します（上向き）",
  "front down": "手前へ回します（下向き）",
  "front left": "左へ回します",
  "front right": "右へ回します",
  "top right": "時計回りに回します",
  "top left": "反時計回りに回します",
};
const GOES = { up: "上", down: "下", left: "左", right: "右" };
const LAYERS: Names = { left: "列", right: "列", top: "段", bottom: "段" };

function turn(move: NamedTurn, puzzle: Puzzle) {
  const [place, side] = [placeName(move.place), watchedSide(move, puzzle)];
  const subject = {
    face: `${place}の${LAYERS[move.place[0]] ?? "面"}`,
    wide: `${place}の${move.layers.length}${LAYERS[move.place[0]] ?? "層"}`,
    slice: MIDDLES[move.place[0]],
    whole: `${noun(puzzle)}全体`,
    tip: `${place}の頂点だけ`,
    corner: `${place}の角から${move.layers.length}層`,
    half: `${place}の角を中心に半分`,
  }[move.part];
  const way = WAYS[`${side} ${move.goes}`];
  if (Math.abs(move.steps) === 2) {
    return move.part === "whole"
      ? `${subject}を2回、${way}。`
      : `${subject}を2回（半回転）回します。`;
  }
  if (isAboutCorner(move) || isAtBack(move)) {
    return `${subject}を、${SIDES[side]}側が${GOES[move.goes]}へ動くように回します。`;
  }
  return `${subject}を${way}。`;
}

const amount = ({ steps }: NamedTurn, { order }: Puzzle) =>
  order === 3 ? "3分の1回転" : Math.abs(steps) === 2 ? "4分の1回転を2回" : "4分の1回転";

const turnTo = (puzzle: Puzzle, face: number) =>
  ({
    first: "好きな面を手前にして持ち、その面をぬります。これが最初の持ち方です。",
    standing: "頂点を上、1つの面を手前にして持ちます。これが最初の持ち方です。",
    round:
      sidesRound(puzzle, face) === 1
        ? "最初の持ち方から、上はそのままで、全体を左へ1面ぶん回します。"
        : `全体をもう1面ぶん左へ回します（最初の持ち方から${sidesRound(puzzle, face)}面ぶん）。`,
    top: "最初の持ち方に戻し、手前へ倒して上の面を見ます。",
    bottom: "最初の持ち方に戻し、奥へ倒して下の面を見ます。",
  })[approachTo(puzzle, face)];

export const ja: Words = {
  ...colours,
  ...learn,
  train,
  pages: {
    cube: "そろえる",
    learn: "学ぶ",
    improve: "上達",
    review: "振り返り",
    train: "練習",
    colours: "全色比較",
    finder: "手順検索",
    tiles: "15パズル",
    tree: "ツリー",
  },
  review,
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
  noScanner: "スキャナーをダウンロードできませんでした。接続を確認して、もう一度お試しください。",
  oldRelease: "サイトが更新されました。スキャナーを使うには、ページを再読み込みしてください。",
  notLoaded: "ソルバーを読み込めませんでした。接続を確認して、もう一度お試しください。",

  back: "戻る",
  close: "閉じる",
  cancel: "中止",
  cancelled: "途中で中止しました。",
  tryAgain: "もう一度",
  undo: "元に戻す",
  solve: "解く",
  goal: "ゴール",
  useThis: "これを使う",
  phases: {
    loading: "ソルバーを読み込み中…",
    waiting: "ほかの探索が終わるのを待っています…",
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
  cubePicture: (puzzle) => `3Dの${noun(puzzle)}`,
  turnTip: (keys) =>
    `ステッカーをドラッグすると層が、背景をドラッグすると全体が回ります。キーは ${keys}（Shift で逆回転）。`,
  lookTip: () => "ドラッグすると、いろいろな向きから見られます。",
  reset: (puzzle) => `そろった状態に戻す`,
  lock: "層が回らないようにする",
  unlock: "層を回せるようにする",

  puzzle: "パズル",
  puzzles: PUZZLES,
  bigger: "4以上",
  welcome: (puzzle) => `${noun(puzzle)}をそろえよう`,
  welcomeNote: (puzzle) => `今の${noun(puzzle)}を教えてください。回し方を1手ずつ案内します。`,
  ways: (puzzle) => ({
    camera: ["カメラで読み取る", "向きを変えながら映すだけ"],
    photos: ["写真を撮る", puzzle.least_photos === 2 ? "2枚あれば読み取れます" : "1面につき1枚"],
    paint: ["色をぬる", `${noun(puzzle)}を見ながら手で入力`],
    paintOn: ["色をぬる", "続きからぬる"],
    paste: ["スクランブルを貼る", `回転記号、${puzzle.stickers.length}文字、展開図`],
    random: ["ランダムで試す", "くずし方の手順つき"],
  }),
  pasteLabel: (puzzle) => `回転記号、${puzzle.stickers.length}文字の面または色、展開図`,
  goOn: (puzzle) => `この${noun(puzzle)}で進む`,

  photosTitle: "キューブを撮影",
  poses: ["角をカメラに向けます", "次は反対側の角です"],
  photosTip:
    "3面ずつ写せば2枚で足ります。1面や2面の写真をまぜてもかまいません。途中で層を回さないでください。自然光がおすすめです。",
  facePoses: ["1つの面を正面から写します", "残りの5面も同じように"],
  facePhotosTip:
    "1面につき1枚ずつ写します。順番や向きは自由です。途中で層を回さないでください。自然光がおすすめです。",
  dropTip: "写真はここにドロップもできます。",
  privacy: {
    photos: {
      device: "写真がこの端末の外に出ることはありません。",
      network: "写真は、同じネットワークで unshuffle を動かしているパソコンにだけ送られます。",
    },
    video: {
      device: "映像はこの端末の外に出ず、保存もされません。",
      network: "映像は unshuffle を動かしているパソコンにだけ送られ、保存はされません。",
    },
  },
  takePhoto: "撮影する",
  choosePhotos: "写真を選ぶ",
  retake: "撮り直す",
  replace: "差し替える",
  photoList: "写真の一覧",
  photo: (number) => `写真${number}`,
  removePhoto: "この写真を削除",
  startOver: "やり直す",
  faces: (faces) => `${faces}面`,
  unseen: (stickers) => `見えないステッカー${stickers}枚`,
  noCube: "キューブが見つかりません",
  needsCare: "確認が必要です",
  adjustGrid: "枠を直す",
  placeGrid: "枠を置く",
  dragCorners: "点をキューブの角までドラッグします。",
  notACube: "まだキューブの形になっていません。",
  facesInPhoto: "写っている面の数",
  corner: (number) => `枠の角 ${number}`,
  wholeGrid: "枠全体",
  zoomIn: "枠を拡大",
  zoomOut: "写真全体を表示",
  resetGrid: "枠をリセット",
  done: "完了",
  checkGrid: (number) =>
    `写真${number}に置いた枠が、キューブからずれているかもしれません。調整するか、リセットしてください。`,
  ifGridIsRight: "枠が合っている場合：",
  photoLost: "ブラウザがこの写真を保持できませんでした。撮り直すか、削除してください。",
  inPhoto: (number, cause) => `写真${number}：${cause}`,
  fileFaults: {
    undecodable: (name) =>
      `このブラウザでは ${name} を開けません。HEIC などの写真なら、JPEG で保存するかスクリーンショットを撮って、それを選んでください。`,
    tooLarge: (name, most) => `${name} は ${most} MB を超えています。小さくして保存してください。`,
    repeated: (name) => `${name} はすでに追加されています。`,
    noRoom: (name, most) =>
      `写真は${most}枚までなので、${name} は追加できません。先に1枚削除してください。`,
    cancelled: (name) => `${name} の読み込みを中止しました。`,
    interrupted: (name) =>
      `${name} を読み込む前にページが再読み込みされました。もう一度選んでください。`,
  },
  preparingScanner: "準備中…",
  readingPhotos: "写真を読み取り中…",
  photosRead: "キューブ全体を読み取りました。",
  seenSoFar: (seen, all) => `ここまでのキューブ：${all}枚のうち${seen}枚`,
  needs: "残り：",
  stillNeeded: "残りの面（まん中の色）",
  checkColours: "色を確認する",
  chooseCube: "キューブを選ぶ",
  whichCube: "どのキューブですか",
  severalFit:
    "写った面に合うキューブがいくつかあります。面は同じで、つながり方がちがいます。面と面の境目を、手元のキューブと見くらべてください。",
  candidate: (number, cubes) => `候補 ${number}/${cubes}`,
  thisIsMine: "これに決める",
  addCornerPhoto: "角の写真を追加する",

  cameraTitle: "キューブを映します",
  cameraPicture: "カメラの映像",
  allowCamera: "カメラを起動しています。確認が出たら許可してください。",
  cameraTip: "キューブをカメラに向け、ゆっくり向きを変えてください。層は回しません。",
  switchCamera: "カメラを切り替える",
  cannotSwitch: "もう一方のカメラを起動できませんでした。",
  startAgain: "最初から",
  usePhotos: "写真で読み取る",
  retryCamera: "カメラをもう一度試す",
  cameraFaults: {
    refused:
      "このページにはカメラの使用が許可されていません。写真を使うか、ブラウザの設定で許可してください。",
    missing: "カメラが見つかりません。かわりに写真を使ってください。",
    busy: "カメラを起動できません。ほかのアプリが使用中かもしれません。そのアプリを閉じるか、写真を使ってください。",
    stopped: "カメラが外されたか、オフになりました。かわりに写真を使ってください。",
    insecure:
      "カメラの映像は HTTPS でしか使えませんが、このアドレスは HTTP です。写真でも同じように読み取れます。",
    unsupported: "このブラウザではカメラの映像を使えません。かわりに写真を使ってください。",
  },

  paintTitle: () => "色をぬりましょう",
  checkTitle: ({ name }, namesSize) =>
    namesSize ? `この${name}で合っていますか` : "この配色で合っていますか",
  net: (puzzle) => `${noun(puzzle)}の展開図`,
  sticker: (place, row, column, colour) => `${face(place)} ${row + 1}行${column + 1}列：${colour}`,
  pressSticker: "ステッカーを押すと色を変えられます。",
  chooseColour: "色を選ぶ",
  wholeCube: () => "全体を見る",
  face,
  scheme: "配色",
  schemes: { YOGWRB: "黄が上", WRGYOB: "白が上", WRGBOY: "日本配色" },
  ownScheme: "自分の配色",
  scrambleWith: "くずすときの向き",
  side: (side) => SIDES[side],
  onSide: (colour, side) => `${colour}が${SIDES[side]}`,
  seenFrom: (side) => `${SIDES[side]}からの図。`,
  keepHold: "持ち方はそのまま。",
  cornerAt: (place, brief) =>
    `${brief && place.length > 1 ? "" : `${placeName(place)}の`}${place.length > 1 ? "角" : "頂点"}：`,
  turnTo,
  firstHold: "最初の持ち方では",
  otherScheme: "この向きに持てないときは、戻って配色を選んでください。",
  facesNamedWith: "メッセージの面の名前は、この持ち方のものです",
  toPaint: (blank, { reference_piece }) =>
    `あと${blank}枚です。${reference_piece.corner ? "途中で層を回さないでください。ふちの色は、となりの面の色です。" : "どの面かは、まん中の色で見分けます。"}`,
  doubts: (doubts) => `「?」のついた${doubts}枚を、キューブと見くらべてください。`,
  manyFixes: (fixes, puzzle) =>
    `直し方は${fixes}通りあるので、${noun(puzzle)}と見くらべてください。最有力の候補：`,
  otherFixes: "ほかの候補",
  fixIt: "直す",
  valid: (puzzle) => `この${noun(puzzle)}はそろえられます。`,
  alreadySolved: (puzzle) => `この${noun(puzzle)}はもうそろっています。`,

  method: "解き方",
  methods: {
    "two-phase": "クイック",
    beginner: "初心者",
    cfop: "CFOP",
    roux: "Roux",
    optimal: "最短",
    unproved: "見つかった中で最短（未証明）",
    ruf: "R U F のみ",
    reduction: "クイック",
    shorter: "より短く",
  },
  methodNotes: {
    "two-phase": "約20手。いちばん早くそろいます。",
    beginner: "1段ずつ。長めですが、覚えられます。",
    cfop: "競技者の解き方。クロス、ペア、OLL、PLL。",
    roux: "競技者の解き方。ブロック、CMLL、残りの辺。",
    optimal: "最少の手数を、最長90秒かけて証明します。",
    instant: "最少の手数を、すぐに見つけて証明します。",
    reduction: "センター、エッジ、残りの順にそろえます。",
    shorter: "段階は同じで、さらに20秒かけて探します。",
  },
  needsMemory:
    "この大きさは、初回に1分以上かかり、約500 MBのメモリを使います。古いスマホで動かないときは、このリンクをパソコンで開いてください。",
  shortStyleNote: "段階は同じで、人には読めないほど短く。",
  methodOptions: "スタイル・色・手順",
  style: "スタイル",
  styles: { human: "人間らしく", short: "短く" },
  bottom: "下にする色",
  anyColour: "どの色でも",
  colourName: (colour) => colour,
  ownAlgs: (method) =>
    `自分の${method === "roux" ? " CMLL " : " F2L・OLL・PLL "}の手順（1行に1つ、または CSV）。このブラウザに保存されます。`,
  chooseFile: "ファイルを選ぶ",
  clear: "消去",
  ownAlgsCount: (used) => `自分の手順${used}件`,
  algsChecked: (used, unused) =>
    `${used}件の手順を確認しました。これを使います。${unused ? `ほかの${unused}件は、ケースが重複しているか、この解き方の対象外のため使いません。` : ""}`,
  algsFaults: {
    tooLong: (most) => `${most} kB を超えているため、変更しませんでした。`,
    notText: () =>
      "UTF-8 のテキストとして読めません。表計算ソフトでは CSV UTF-8 で保存してください。",
  },
  useBest: "ここまでの最短を使う",
  compare: "くらべる",
  compareTitle: "4つの解き方",
  follow: "手順を見る",
  solution: "解き方",
  holdLikeThis: ({ reference_piece }) =>
    reference_piece.corner ? "この向きに持ちます。" : "まん中の色をこの向きにして持ちます。",
  stagesAhead: (stages) =>
    `全部で${stages}段階です。キューブの矢印のとおりに回して、「次へ」を押してください。`,
  stageOf: (stage, stages) => `段階 ${stage}/${stages}。`,
  restAnyTime:
    "いつでも休めます。このページのリンクから続きを開けます。図はいつも、回す前のキューブです。",
  restHere: (stage) => `段階${stage}が完了。ひと休みして図と見くらべましょう。`,
  turn,
  amount,
  allMoves: "すべての手順",
  fromStart: "最初から",
  another: (puzzle) => `別の${noun(puzzle)}を解く`,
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
    eoll: "EOLL",
    oll: "OLL",
    coll: "COLL",
    "first-block": "第1ブロック",
    "second-block": "第2ブロック",
    cmll: "CMLL",
    eo: "EO（任意の軸）",
    "eo-fb": "EO（F/B 軸）",
    "eo-line": "EOライン",
    "eo-cross": "EOクロス",
    dr: "DR（任意の軸）",
    "dr-ud": "DR（U/D 軸）",
  },
  goalOrients:
    "このゴールにはパーツの向きも含まれ、色では表せないため、ぬれません。ぬるときは、ほかのゴールを選んでください。",
  paintedGoal: "自分でぬった形",
  setUp: "手順から開始状態を作る",
  setUpLabel: (puzzle) => `回転記号、または${puzzle.stickers.length}文字（* は何色でもよい）`,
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
  goalMissed: "この手順ではゴールに届きません。",
  faultIn: { cube: "開始状態：", goal: "ゴール：" },

  board: "盤面。矢印キーでタイルが動きます。",
  slideTip: "空きマスと同じ列のタイルをクリックすると動きます。矢印キーも使えます。",
  offTheBoard: "このリンクの手順は途中で盤面の外に出るため、そこから先は省きました。",
  pastTheLimit: "このリンクの手順は手数の上限をこえるため、そこから先は省きました。",
  noMovesLeft: (limit) => `上限の${limit}手を使いきりました。続けるには手を戻してください。`,
  hint: "ヒント",
  movesMade: "手数",
  size: "大きさ",
  shuffle: "まぜる",
  typeBoard: "盤面を入力する",
  tilesTitle: "スライドパズル",
  tilesNote: "タイルを押して動かし、数字を順番にならべましょう。",
  tilesLabel: "数字を1行ずつ。空きマスは 0",
  tileGoals: { last: "空きが最後", first: "空きが最初", snail: "うずまき" },
  otherGoal: (goal) => `ゴールを「${goal}」にすれば解けます。`,
  goalPicture: "完成したときのならび",
  inPlace: "正しい位置",
  movesLeft: "残り",
  treeTitle: "スライドツリー",
  treeNote: "輪を作らずに、すべての線を1本の木につなげます。手数が少ないほど高得点です。",
  treeLabel: "AtCoder AHC011 の形式：N と T、続けて16進数を N 行",
  largestTree: "最大の木",
  score: "スコア",
  oneTree: "すべてのタイルが1本の木になりました。",
};
