<!-- The choice of method for a cube that can be solved, and the search. -->
<script lang="ts">
  import { places } from "../state/address.svelte";
  import { words } from "../state/settings.svelte";
  import type { Answer } from "../transport/protocol";
  import { task } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";

  interface Props {
    follow: (method: string, answer: Partial<Answer>) => void;
    oncompare: () => void;
  }
  let { follow, oncompare }: Props = $props();

  const METHODS = ["two-phase", "beginner", "cfop", "roux", "optimal"];
  const place = places.cube;
  /** The address also names kinds of answer that can't be chosen here. */
  const chosen = $derived(
    place.method === "unproved"
      ? "optimal"
      : (METHODS.find((method) => method === place.method) ?? METHODS[0]),
  );
  const solving = task("cube/solve", () => [place.cube, chosen]);
  const best = $derived(chosen === "optimal" && solving.progress?.best?.moves);

  async function solve() {
    const answer = await solving.run({ cube: place.cube, method: chosen });
    if (answer) follow(chosen === "optimal" && !answer.optimal ? "unproved" : chosen, answer);
  }
</script>

<div class="methods stack">
  <fieldset>
    <legend class="unseen">{words().method}</legend>
    {#each METHODS as method}
      <label class="card-choice">
        <input
          class="unseen"
          type="radio"
          name="method"
          checked={method === chosen}
          onchange={() => (place.method = method)}
        />
        {words().methods[method]}
      </label>
    {/each}
  </fieldset>
  <p class="small soft" aria-live="polite">{words().methodNotes[chosen]}</p>
  <Status task={solving} />
  {#if best}
    <button class="button large primary" onclick={() => follow("unproved", { moves: best })}>
      {words().useBest}
    </button>
  {:else}
    <div class="row">
      <button class="button large primary grow" disabled={solving.busy} onclick={solve}>
        {words().solve}
      </button>
      <button class="button large" onclick={oncompare}>{words().compare}</button>
    </div>
  {/if}
</div>

<style>
  /* Solve stays in sight, however long the panel above it. */
  @media (min-width: 821px) and (min-height: 600px) {
    .methods {
      position: sticky;
      bottom: -24px;
      z-index: 2;
      margin: -8px -24px -24px;
      padding: 8px 24px 24px;
      background: var(--card);
    }
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  label {
    position: relative;
    flex: auto;
    padding: 10px 3px;
    border-radius: 12px;
    font-size: 0.95rem;
    font-weight: 800;
    text-align: center;
  }
  p {
    text-align: center;
  }
</style>
