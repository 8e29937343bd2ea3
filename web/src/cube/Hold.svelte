<!-- How to hold the cube, by the colours of its centres. When `brief`, the swatch says which. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { COLOURS } from "./colours";
  import Swatch from "./Swatch.svelte";

  let { up, front, brief = false }: { up: string; front: string; brief?: boolean } = $props();

  const sides = $derived([
    [up, brief ? words().top : words().onTop(words().colours[up])],
    [front, brief ? words().front : words().facingYou(words().colours[front])],
  ]);
</script>

<span class="hold">
  {#each sides.filter(([colour]) => COLOURS.includes(colour)) as [colour, phrase]}
    <span class="side">
      <span class="chip"><Swatch {colour} /></span>
      {phrase}
    </span>
  {/each}
</span>

<style>
  .hold {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 16px;
  }
  .side {
    display: flex;
    gap: 0.45em;
    align-items: center;
    font-weight: 750;
    white-space: nowrap;
  }
  .chip {
    flex: none;
    width: 1.7em;
    height: 1.7em;
    border-radius: 0.4em;
    box-shadow: 0 0 0 1.5px #17181c;
    font-size: 0.75em;
  }
</style>
