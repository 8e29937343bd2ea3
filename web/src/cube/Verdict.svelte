<!-- What the check found, and the corrections. Pointing at either shows its stickers. -->
<script lang="ts">
  import { say, words } from "../state/settings.svelte";
  import type { Correction, Verdict } from "../transport/protocol";
  import Notice from "../ui/Notice.svelte";
  import type { Puzzle } from "./puzzles";

  interface Props {
    puzzle: Puzzle;
    verdict: Verdict;
    doubts: number;
    /** Whether to leave out the notice that the cube is valid. */
    isQuiet: boolean;
    highlighted?: number[];
    oncorrect: (correction: Correction) => void;
  }
  let { puzzle, verdict, doubts, isQuiet, highlighted = $bindable(), oncorrect }: Props = $props();

  const { problems, corrections, blank, solved, advice } = $derived(verdict);

  const highlighting = (stickers: number[]) => {
    const [on, off] = [() => (highlighted = stickers), () => (highlighted = undefined)];
    return stickers.length ? { onmouseenter: on, onfocus: on, onmouseleave: off, onblur: off } : {};
  };

  $effect(() => {
    void verdict;
    return () => (highlighted = undefined);
  });
</script>

{#snippet offer(correction: Correction)}
  <div class="offer">
    <p class="grow">{say(correction.message)}</p>
    <button
      class="button primary"
      onclick={() => oncorrect(correction)}
      {...highlighting(correction.stickers)}
    >
      {words().fixIt}
    </button>
  </div>
{/snippet}

{#if corrections.length}
  <Notice tone="plain">
    {#if corrections.length > 1}<p class="small soft">
        {words().manyFixes(corrections.length, puzzle)}
      </p>{/if}
    {@render offer(corrections[0])}
    {#if corrections.length > 1}
      <details>
        <summary>{words().otherFixes}</summary>
        <div class="stack">
          {#each corrections.slice(1) as other}{@render offer(other)}{/each}
        </div>
      </details>
    {/if}
  </Notice>
{/if}

{#if problems.length}
  <Notice tone="bad">
    <ul>
      {#each problems as { message, stickers }}<li {...highlighting(stickers)}>
          {say(message)}
        </li>{/each}
    </ul>
    {#if advice}<p class="small">{say(advice)}</p>{/if}
  </Notice>
{/if}

{#if doubts}
  <Notice tone="warn">{words().doubts(doubts)}</Notice>
{:else if solved}
  <Notice tone="good">{words().alreadySolved(puzzle)}</Notice>
{:else if !blank && !problems.length && !isQuiet}
  <Notice tone="good">{words().valid(puzzle)}</Notice>
{/if}

<style>
  li + li {
    margin-top: 4px;
  }
  details,
  .offer {
    width: 100%;
  }
  .offer {
    display: flex;
    gap: 10px;
    align-items: center;
  }
</style>
