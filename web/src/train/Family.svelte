<!-- A family of cases to tick, each with its picture and its recent time. -->
<script lang="ts">
  import { PAINT, PLASTIC, recoloured } from "../cube/colours";
  import { YELLOW_UP } from "../state/links";
  import { words } from "../state/settings.svelte";
  import type { DrillCase, DrillDescription } from "../transport/protocol";
  import type { Attempt } from "./attempts";
  import { meanOf, seconds, timesOf } from "./schedule";

  interface Props {
    family: string;
    members: DrillCase[];
    described: DrillDescription;
    chosen: string[];
    recent: Map<string | null, Attempt[]>;
    hold: string;
    /** Whether the pictures wait for a press. */
    folds: boolean;
    ontick: (names: string[], isTicked: boolean) => void;
  }
  let { family, members, described, chosen, recent, hold, folds, ontick }: Props = $props();

  const text = $derived(words().train);
  const { outlines, reach } = $derived(described);
  const names = $derived(members.map(({ name }) => name));
  const ticked = $derived(names.filter((name) => chosen.includes(name)));
  let isOpen = $state(false);
</script>

<section class="stack">
  <div class="row">
    <label class="row grow">
      <input
        type="checkbox"
        indeterminate={ticked.length > 0 && ticked.length < names.length}
        bind:checked={() => ticked.length === names.length, (all) => ontick(names, all)}
      />
      <b>{text.families[family] ?? family}</b>
    </label>
    {#if folds}
      <button class="button small" aria-expanded={isOpen} onclick={() => (isOpen = !isOpen)}>
        {text.chosen(ticked.length, names.length)}
        <span aria-hidden="true">{isOpen ? "▴" : "▾"}</span>
      </button>
    {/if}
  </div>
  {#if isOpen || !folds}
    <div class="cases">
      {#each members as { name, cube } (name)}
        {const colours = $derived(recoloured(cube, YELLOW_UP, hold))}
        {const tried = $derived(recent.get(name) ?? [])}
        {const mean = $derived(meanOf(timesOf(tried)))}
        {const isTicked = $derived(ticked.includes(name))}
        <button
          class="card-choice"
          role="checkbox"
          aria-checked={isTicked}
          aria-label={name}
          onclick={() => ontick([name], !isTicked)}
        >
          <svg viewBox="{-reach} {-reach} {2 * reach} {2 * reach}" stroke={PLASTIC}>
            {#each outlines as { sticker, points }}
              <polygon {points} fill={PAINT[colours[sticker]]} />
            {/each}
          </svg>
          <b>{name.replace(`${family} `, "")}</b>
          {#if tried.at(-1)?.missed}<span class="missed">{text.missed}</span>
          {:else if mean !== undefined}<span class="soft">{seconds(mean)}</span>{/if}
        </button>
      {/each}
    </div>
  {/if}
</section>

<style>
  label {
    min-height: 32px;
  }
  .cases {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(70px, 1fr));
    gap: 6px;
  }
  .card-choice {
    display: flex;
    flex-direction: column;
    align-items: center;
    padding: 6px 3px 4px;
    border-radius: 12px;
    font-size: 0.75rem;
    line-height: 1.25;
    text-align: center;
  }
  [aria-checked="true"] {
    border-color: var(--accent);
    background: var(--tint);
  }
  svg {
    width: 54px;
    margin-bottom: 3px;
    stroke-width: 0.09;
    stroke-linejoin: round;
  }
  [aria-checked="false"] svg {
    opacity: 0.45;
  }
  .missed {
    color: var(--bad);
  }
</style>
