import type { review as english } from "./review.en";

export const review: typeof english = {
  title: "ソルブを振り返る",
  welcome: "CFOP や Roux のソルブをステップに分けて、より短く回しやすい手順と比べます。",
  fields: {
    scramble: "スクランブル、または alg.cubing.net か Twizzle のリンク",
    solution: "回した手順",
  },
  review: "振り返る",
  openFile: "ファイルを開く",
  example: "例を入れる",
  fileNote: "手順を書いたテキストや、スマートキューブで記録した csTimer のエクスポートを開けます。",
  tooLarge: (megabytes) => `開けるファイルは ${megabytes} MB までです。`,
  unread: "このファイルを読めません。もう一度選んでください。",
  reviewing: "調べています…",

  stagesTitle: "ソルブの内訳",
  method: "解法",
  methods: { auto: "自動判定", cfop: "CFOP", roux: "Roux" },
  session: "セッション",
  sessionNamed: (name) => `セッション ${name}`,
  solve: "ソルブ",
  solveNamed: (number, result) => `${number}番：${result}`,
  listed: (shown, all) => `${all}件のうち、手順が記録された最近の${shown}件から選べます。`,
  playAll: "全体を再生",
  yours: "あなた",
  kind: (isShorter) => (isShorter ? "短い" : "回しやすい"),
  seconds: (seconds, digits) => `${seconds.toFixed(digits)}秒`,
  pause: (seconds) => `${seconds.toFixed(1)}秒停止`,
  advice: "効果の大きい改善点",
  noAdvice: "短縮できるところは見つかりませんでした。",
  metric: "スライスは1手、持ち替えは0手と数えます。負担が小さいほど回しやすい手順です。",

  wholeSolve: "ソルブ全体",
  whichMoves: "再生する手順",
  endings: { reached: "そろいました！", missed: "この手順ではキューブがそろいません。" },
  stageEndings: {
    reached: "このステップは完了です。",
    missed: "この手順ではステップが終わりません。",
  },
};
