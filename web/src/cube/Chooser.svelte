<!-- The choice of puzzle. The big cubes share a button, which opens their sizes. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { frontOf, isBig, moved, PUZZLES, type Puzzle } from "./puzzles";
  import Thumbnail from "./Thumbnail.svelte";

  let { chosen, onchoose }: { chosen: Puzzle; onchoose: (name: string) => void } = $props();

  const SMALL = Object.values(PUZZLES).filter((puzzle) => !isBig(puzzle));
  const BIG = Object.values(PUZZLES).filter(isBig);
  const big = $derived(isBig(chosen) ? chosen : BIG[0]);

  const scrambled = (puzzle: Puzzle) =>
    puzzle.example.split(" ").reduce((cube, name) => moved(puzzle, cube, name), puzzle.solved);
</script>

{#snippet choice(puzzle: Puzzle, name: string)}
  <button
    class="card-choice"
    aria-current={puzzle === chosen}
    onclick={() => onchoose(puzzle.name)}
  >
    <span><Thumbnail {puzzle} face={frontOf(puzzle)} cube={scrambled(puzzle)} /></span>
    {name}
  </button>
{/snippet}

<div role="group" aria-label={words().puzzle}>
  {#each SMALL as puzzle}{@render choice(puzzle, words().puzzles[puzzle.name])}{/each}
  {@render choice(big, words().bigger)}
</div>
{#if isBig(chosen)}
  <div class="sizes" role="group" aria-label={words().size}>
    {#each BIG as { name }}
      <button
        class="card-choice"
        aria-current={name === chosen.name}
        onclick={() => onchoose(name)}
      >
        {name}
      </button>
    {/each}
  </div>
{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  button {
    flex: 1 0 auto;
    min-width: 44px;
    padding: 7px 2px 4px;
    border-radius: 12px;
    font-size: min(0.875rem, 3.6vw);
    font-weight: 800;
    text-align: center;
  }
  div:not(.sizes) button:lang(ja) {
    font-size: min(0.8rem, 3.2vw);
  }
  .sizes button {
    min-height: 44px;
    padding-block: 0;
  }
  span {
    display: grid;
    align-items: center;
    width: 30px;
    height: 30px;
    margin: 0 auto 2px;
  }
</style>
