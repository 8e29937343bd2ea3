<!-- The choice of puzzle. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { frontOf, permuted, PUZZLES, type Puzzle } from "./puzzles";
  import Thumbnail from "./Thumbnail.svelte";

  let { chosen, onchoose }: { chosen: Puzzle; onchoose: (name: string) => void } = $props();

  const scrambled = ({ example, moves, solved }: Puzzle) =>
    example.split(" ").reduce((cube, name) => permuted(cube, moves[name].sources), solved);
</script>

<div role="group" aria-label={words().puzzle}>
  {#each Object.values(PUZZLES) as puzzle}
    <button
      class="card-choice"
      aria-current={puzzle === chosen}
      onclick={() => onchoose(puzzle.name)}
    >
      <span><Thumbnail {puzzle} face={frontOf(puzzle)} cube={scrambled(puzzle)} /></span>
      {words().puzzles[puzzle.name]}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }
  button {
    flex: 1 0 auto;
    min-width: 44px;
    padding: 7px 4px 4px;
    border-radius: 12px;
    font-size: min(0.875rem, 3.75vw);
    font-weight: 800;
    text-align: center;
  }
  span {
    display: grid;
    align-items: center;
    width: 30px;
    height: 30px;
    margin: 0 auto 2px;
  }
</style>
