<!-- The latest attempts at a drill. Each can be marked as missed, answered or deleted. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import type { Attempt } from "./attempts";
  import { log } from "./log.svelte";
  import { meanOf, seconds, timesOf } from "./schedule";

  interface Props {
    attempts: Attempt[];
    hasCases: boolean;
    onanswer: (attempt: Attempt) => void;
  }
  let { attempts, hasCases, onanswer }: Props = $props();

  const SHOWN = 12;
  const text = $derived(words().train);
  const latest = $derived(attempts.slice(-SHOWN).reverse());
  const mean = $derived(meanOf(timesOf(latest)));
  let deleted = $state.raw<Attempt>();
</script>

{#if latest.length || deleted}
  <section>
    <div class="row heading">
      <h2 class="grow">{text.latest(latest.length, mean === undefined ? "" : seconds(mean))}</h2>
      {#if deleted}
        <button class="button small" onclick={() => (log.put(deleted!), (deleted = undefined))}>
          {words().undo}
        </button>
      {/if}
    </div>
    <ol>
      {#each latest as attempt (attempt.id)}
        <li>
          <b>{attempt.ms === null ? "–" : seconds(attempt.ms)}</b>
          <span class="grow small">{hasCases ? attempt.case : ""}</span>
          <button
            class="button quiet small"
            aria-pressed={attempt.missed}
            disabled={attempt.ms === null}
            onclick={() => log.put({ ...attempt, missed: !attempt.missed })}
          >
            {attempt.missed ? text.missed : text.markMissed}
          </button>
          <IconButton
            class="quiet"
            icon="bulb"
            label={text.itsAnswer}
            onclick={() => onanswer(attempt)}
          />
          <IconButton
            class="quiet"
            icon="trash"
            label={text.remove}
            onclick={() => log.remove((deleted = attempt).id)}
          />
        </li>
      {/each}
    </ol>
  </section>
{/if}

<style>
  .heading {
    min-height: 44px;
  }
  li {
    display: flex;
    align-items: center;
    border-top: 1px solid var(--line);
  }
  b {
    min-width: 3.3em;
    font-variant-numeric: tabular-nums;
    white-space: nowrap;
  }
  li .button {
    padding: 0 8px;
  }
  li .button[aria-pressed="true"] {
    background: none;
    color: var(--bad);
    opacity: 1;
  }
</style>
