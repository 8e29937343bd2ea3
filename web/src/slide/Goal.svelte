<!-- A small picture of where the tiles should end. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";

  let { tiles, width }: { tiles: number[]; width: number } = $props();
</script>

<div role="img" aria-label={words().goalPicture} style:--columns={width}>
  {#each tiles as tile}<span class={{ tile }}>{tile || ""}</span>{/each}
</div>

<style>
  div {
    --side: min(20px, 250px / var(--columns));
    display: grid;
    grid-auto-rows: var(--side);
    grid-template-columns: repeat(var(--columns), var(--side));
    gap: 1px;
    margin-left: auto;
    padding: 3px;
    border-radius: 6px;
    background: #1b1926;
  }
  .tile {
    display: grid;
    place-content: center;
    border-radius: 3px;
    background: #6a59ee;
    color: #ffffff;
    font-size: calc(var(--side) * 0.55);
    font-weight: 800;
    white-space: nowrap;
  }
</style>
