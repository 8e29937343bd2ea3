<!-- A sliding board. `face` draws a tile, given what is on it and the cell that it is in. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import type { Board } from "../transport/protocol";
  import { ARROWS, isForPage } from "../ui/keys";
  import type { Game } from "./game.svelte";

  interface Props {
    game: Game;
    board: Board;
    /** Milliseconds for a slide. */
    moveTime: number;
    face: Snippet<[tile: number, cell: number]>;
  }
  let { game, board, moveTime, face }: Props = $props();

  const { cells, width } = $derived(board);
  const height = $derived(cells.length / width);

  function type(event: KeyboardEvent) {
    if (!(event.key in ARROWS) || !isForPage(event)) return;
    event.preventDefault();
    game.slide(...ARROWS[event.key]);
  }
</script>

<svelte:window onkeydown={type} />

<div class="room" style:--columns={width} style:--rows={height} style:--move-time="{moveTime}ms">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <div class="board" role="application" aria-label={words().board} tabindex="0">
    {#each cells as tile, origin}
      {#if tile}
        {const cell = $derived(game.origins.indexOf(origin))}
        <button
          tabindex="-1"
          class={{ hint: cell === game.hint }}
          data-cell={cell}
          style:translate="{100 * (cell % width)}% {100 * Math.floor(cell / width)}%"
          onclick={() => game.slideFrom(cell)}
        >
          {@render face(tile, cell)}
        </button>
      {/if}
    {/each}
  </div>
</div>

<style>
  .room {
    position: absolute;
    inset: var(--gap);
    display: grid;
    place-content: center;
    container-type: size;
  }
  .board {
    --side: min(94cqw / var(--columns), 94cqh / var(--rows), 150px);
    position: relative;
    box-sizing: content-box;
    width: calc(var(--side) * var(--columns));
    height: calc(var(--side) * var(--rows));
    border: 2cqmin solid #1b1926;
    border-radius: calc(2cqmin + var(--side) * 0.16);
    background: #1b1926;
    box-shadow: 0 18px 40px -16px var(--cube-shadow);
  }
  button {
    position: absolute;
    top: 0;
    left: 0;
    width: var(--side);
    height: var(--side);
    border-radius: 16%;
    outline: none;
    transition: translate var(--move-time) ease-out;
  }
  .hint {
    z-index: 1;
  }
  .hint::after {
    position: absolute;
    inset: 2%;
    border: max(3px, var(--side) * 0.07) solid #ff8a00;
    border-radius: inherit;
    box-shadow: 0 0 18px #ff8a00;
    content: "";
  }
</style>
