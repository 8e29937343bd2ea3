<!-- What the check found, and the corrections. Pointing at either shows its stickers. -->
<script lang="ts">
  import { say, words } from "../state/settings.svelte";
  import type { Correction, Verdict } from "../transport/protocol";
  import Notice from "../ui/Notice.svelte";

  interface Props {
    verdict: Verdict;
    doubts: number;
    /** Whether a valid cube goes without saying. */
    isQuiet: boolean;
    stressed?: number[];
    oncorrect: (correction: Correction) => void;
  }
  let { verdict, doubts, isQuiet, stressed = $bindable(), oncorrect }: Props = $props();

  const { problems, corrections, blank, solved } = $derived(verdict);

  const stressing = (stickers: number[]) => {
    const [on, off] = [() => (stressed = stickers), () => (stressed = undefined)];
    return stickers.length ? { onmouseenter: on, onfocus: on, onmouseleave: off, onblur: off } : {};
  };

  $effect(() => {
    void verdict;
    stressed = undefined;
  });
</script>

{#snippet offer(correction: Correction)}
  <div class="offer">
    <p class="grow">{say(correction.message)}</p>
    <button
      class="button primary"
      onclick={() => oncorrect(correction)}
      {...stressing(correction.stickers)}
    >
      {words().fixIt}
    </button>
  </div>
{/snippet}

{#if corrections.length}
  <Notice tone="plain">
    {#if corrections.length > 1}<p class="small soft">
        {words().manyFixes(corrections.length)}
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
{:else if blank}
  <Notice tone="plain">{words().toPaint(blank)}</Notice>
{/if}

{#if problems.length}
  <Notice tone="bad">
    <ul>
      {#each problems as { message, stickers }}<li {...stressing(stickers)}>
          {say(message)}
        </li>{/each}
    </ul>
  </Notice>
{/if}

{#if doubts}
  <Notice tone="warn">{words().doubts(doubts)}</Notice>
{:else if solved}
  <Notice tone="good">{words().alreadySolved}</Notice>
{:else if !blank && !problems.length && !isQuiet}
  <Notice tone="good">{words().valid}</Notice>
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
