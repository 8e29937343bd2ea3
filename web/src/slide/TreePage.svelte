<script lang="ts">
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import type { TreeScore } from "../transport/protocol";
  import { command } from "../transport/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import { game as makeGame } from "./game.svelte";
  import NewBoard from "./NewBoard.svelte";
  import Play from "./Play.svelte";
  import { boardSource } from "./source.svelte";

  const SIZES = [4, 5, 6, 7, 8, 9, 10].map((size) => `${size}x${size}`);
  /** A tile's bits are its lines: left, up, right and down. */
  const LINES = ["M0 0H-5", "M0 0V-5", "M0 0H5", "M0 0V5"];
  const page = pages.tree;

  const source = boardSource(page, {
    reader: "tree/read",
    readRequest: (text) => ({ text }),
    shuffler: "tree/generate",
    shuffleRequest: (size) => ({ size: parseInt(size) }),
    defaultSize: "6x6",
  });
  const { board, opening, autoShuffling } = $derived(source);
  const game = makeGame("tree", page, () => board);

  // Playback can outrun the scores. So each request is left to finish, and then the latest is sent.
  const scoring = command("tree/score", () => board?.board);
  let latest = $state.raw<TreeScore & { board: string; moves: string }>();
  $effect(() => {
    const { request, busy } = scoring;
    if (!board || busy || (request?.board === board.board && request.moves === game.made)) return;
    const asked = { board: board.board, moves: game.made };
    scoring.run(asked, (score) => (latest = { ...score, ...asked }));
  });
  /** Until a new score comes, the last tree stays lit against flicker, but its figures are hidden. */
  const lit = $derived(latest?.board === board?.board ? latest?.tree : undefined);
  const scored = $derived(lit && latest?.moves === game.made ? latest : undefined);
</script>

<Play
  {game}
  title={words().treeTitle}
  note={words().treeNote}
  {opening}
  stepTime={160}
  canSolve={!!board && !scored?.complete}
  figures={[
    [
      words().largestTree,
      scored && board ? `${scored.tree.length} / ${board.cells.length - 1}` : "…",
    ],
    [words().score, scored?.score.toLocaleString("en") ?? "…"],
  ]}
>
  {#snippet face(tile, cell)}
    <svg
      viewBox="-5 -5 10 10"
      class={lit?.includes(game.origins[cell]) ? (scored ? "tree" : "awaited") : undefined}
      role="img"
      aria-label={tile.toString(16)}
    >
      <rect x="-4.75" y="-4.75" width="9.5" height="9.5" rx="1.3" />
      <path d={LINES.filter((_, bit) => (tile >> bit) & 1).join("")} />
      <circle r={tile & (tile - 1) ? 1.05 : 2} />
    </svg>
  {/snippet}

  {#if scored?.complete}<Notice tone="good">{words().oneTree}</Notice>{/if}
  <Status task={autoShuffling} doing={words().opening} oncancel={false} />
  {#if scoring.failure}<Status task={scoring} />{/if}
  {#if game.note}<Notice tone="warn">{say(game.note)}</Notice>{/if}
  <NewBoard
    {game}
    sizes={SIZES}
    {source}
    label={words().treeLabel}
    example={"3 54\nf84\n808\n633"}
  />
</Play>

<style>
  svg {
    display: block;
    color: #aaa3b9;
  }
  rect {
    fill: #fffaf0;
  }
  path {
    stroke: currentColor;
    stroke-width: 2.1;
  }
  circle {
    fill: currentColor;
  }
  .tree {
    color: #078a47;
  }
  /* The last tree fades only if the next is slow to come. */
  .awaited {
    transition: color 0.3s 0.15s;
  }
  .tree rect {
    fill: #c9f2d6;
  }
  .awaited rect {
    transition: fill 0.3s 0.15s;
  }
</style>
