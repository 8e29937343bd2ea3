<script lang="ts">
  import { untrack } from "svelte";
  import { places } from "../state/address.svelte";
  import { say, words } from "../state/settings.svelte";
  import { query, task } from "../transport/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import { game as makeGame } from "./game.svelte";
  import NewBoard from "./NewBoard.svelte";
  import Play from "./Play.svelte";

  const SIZES = [4, 5, 6, 7, 8, 9, 10].map((size) => `${size}x${size}`);
  /** A tile's bits are its lines: left, up, right and down. */
  const LINES = ["M0 0H-5", "M0 0V-5", "M0 0H5", "M0 0V5"];
  const place = places.tree;
  const opened = query("tree/read", () => (place.board ? { text: place.board } : undefined));
  const [typing, generating, scoring] = [
    task("tree/read"),
    task("tree/generate"),
    task("tree/score", () => place.board),
  ];
  let game = $state(makeGame("tree", place, () => opened.reply));

  // Moves can come faster than scores. Each request is left to finish, and then the latest is sent.
  let asked = "";
  $effect(() => {
    const request = { board: place.board, moves: game.made };
    if (!game.board || scoring.busy || JSON.stringify(request) === asked) return;
    asked = JSON.stringify(request);
    untrack(() => scoring.run(request));
  });
  const scored = $derived(scoring.reply);

  const generate = (size: string) => generating.run({ size: parseInt(size) }).then(game.begin);
  $effect(() => {
    if (!place.board) untrack(() => generate("6x6"));
  });
</script>

<Play
  bind:game
  title={words().treeTitle}
  note={words().treeNote}
  {opened}
  beat={160}
  canSolve={!!scored && !scored.complete}
  figures={[
    [
      words().largestTree,
      scored && game.board ? `${scored.tree.length} / ${game.board.cells.length - 1}` : "?",
    ],
    [words().score, scored?.score.toLocaleString("en") ?? "?"],
  ]}
>
  {#snippet face(tile, cell)}
    <svg
      viewBox="-5 -5 10 10"
      class={{ tree: scored?.tree.includes(game.origins[cell]) }}
      role="img"
      aria-label={tile.toString(16)}
    >
      <rect x="-4.75" y="-4.75" width="9.5" height="9.5" rx="1.3" />
      <path d={LINES.filter((_, bit) => (tile >> bit) & 1).join("")} />
      <circle r={tile & (tile - 1) ? 1.05 : 2} />
    </svg>
  {/snippet}

  {#if scored?.complete}<Notice tone="good">{words().oneTree}</Notice>{/if}
  {#if scoring.failure}<Status task={scoring} />{/if}
  {#if game.note}<Notice tone="warn">{say(game.note)}</Notice>{/if}
  <NewBoard
    sizes={SIZES}
    board={game.board}
    making={generating}
    {typing}
    label={words().treeLabel}
    example={"3 54\nc91\na38\n206"}
    onmake={generate}
    ontype={(text) => typing.run({ text }).then(game.begin)}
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
  .tree rect {
    fill: #c9f2d6;
  }
</style>
