<script lang="ts">
  import { untrack } from "svelte";
  import { places } from "../state/address.svelte";
  import { say, words } from "../state/settings.svelte";
  import type { TilesBoard } from "../transport/protocol";
  import { query, task } from "../transport/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import { game as makeGame } from "./game.svelte";
  import NewBoard from "./NewBoard.svelte";
  import Play from "./Play.svelte";

  const SIZES = ["3x3", "4x4", "5x5", "6x6", "8x8", "10x10"];
  const place = places.tiles;
  const opened = query("tiles/read", () =>
    place.board ? { text: place.board, goal: place.goal } : undefined,
  );
  const [typing, shuffling] = [task("tiles/read"), task("tiles/scramble")];
  let game = $state(makeGame("tiles", place, () => opened.reply));

  const NO_BOARD: Omit<TilesBoard, "board" | "width"> = { cells: [], goal: [], problems: [] };
  const { cells, goal, problems } = $derived(game.board ? opened.reply! : NO_BOARD);
  const home = $derived(
    game.origins.filter((origin, cell) => goal[cell] && cells[origin] === goal[cell]).length,
  );
  const isSolved = $derived(home === cells.length - 1);
  const left = $derived(
    game.outlook ? `${game.outlook.optimal ? "" : "≤ "}${game.outlook.left}` : "?",
  );

  const shuffle = (size: string) => shuffling.run({ size, goal: place.goal }).then(game.begin);
  $effect(() => {
    if (!place.board) untrack(() => shuffle("4x4"));
  });
</script>

<Play
  bind:game
  title={words().tilesTitle}
  note={words().tilesNote}
  {opened}
  beat={360}
  canSolve={!!game.board && !problems.length && !isSolved}
  figures={[
    [words().inPlace, game.board ? `${home} / ${cells.length - 1}` : "?"],
    [words().movesLeft, isSolved ? "0" : left],
  ]}
>
  {#snippet face(tile, cell)}
    <span class={["tile", { home: goal[cell] === tile }]}>{tile}</span>
  {/snippet}

  {#if isSolved}<Notice tone="good">{words().solved}</Notice>{/if}
  {#each problems as { message }}<Notice tone="bad">{say(message)}</Notice>{/each}
  <NewBoard
    sizes={SIZES}
    board={game.board}
    making={shuffling}
    {typing}
    label={words().tilesLabel}
    example="1 2 3 / 4 0 6 / 7 5 8"
    onmake={shuffle}
    ontype={(text) => typing.run({ text, goal: place.goal }).then(game.begin)}
  >
    <select aria-label={words().goal} bind:value={place.goal}>
      {#each Object.entries(words().tileGoals) as [goal, name]}<option value={goal}>
          {name}
        </option>{/each}
    </select>
  </NewBoard>
</Play>

<style>
  .tile {
    position: absolute;
    inset: 3.5%;
    display: grid;
    place-content: center;
    border-radius: 14%;
    background: #fffaf0;
    box-shadow: inset 0 calc(var(--side) * -0.045) #00000026;
    color: #262336;
    font-size: calc(var(--side) * 0.42);
    font-weight: 850;
    white-space: nowrap;
    transition: background 0.2s;
  }
  .home {
    background: #6a59ee;
    color: #ffffff;
  }
</style>
