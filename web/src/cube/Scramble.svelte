<!-- The moves that made a puzzle, if they are known, and the hold that they start from. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { solvedIn } from "./colours";
  import Hold from "./Hold.svelte";
  import type { Puzzle } from "./puzzles";

  let { puzzle, scramble, hold }: { puzzle: Puzzle; scramble: string; hold: string } = $props();
</script>

{#if scramble && hold}
  <div class="scramble small">
    <div class="row">
      <span class="soft">{words().scrambleWith}</span>
      <Hold {puzzle} cube={solvedIn(puzzle, hold)} isSolved />
    </div>
    <p class="moves">{scramble}</p>
  </div>
{/if}

<style>
  .scramble {
    display: grid;
    gap: 4px;
    padding: 10px 14px;
    border-radius: 14px;
    background: var(--sunk);
  }
</style>
