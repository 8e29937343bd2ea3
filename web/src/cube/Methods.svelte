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

<fieldset>
  <legend class="unseen">{words().method}</legend>
  {#each METHODS as method}
    {const [name, note] = $derived(words().methods[method])}
    <label class="card-choice">
      <input
        class="unseen"
        type="radio"
        name="method"
        checked={method === chosen}
        onchange={() => (place.method = method)}
      />
      <b>{name}</b>
      <span class="small soft">{note}</span>
    </label>
  {/each}
</fieldset>
<div class="stack">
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
  fieldset {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  label {
    position: relative;
    padding: 7px 12px;
    line-height: 1.3;
  }
  label:last-of-type {
    grid-column: 1 / -1;
  }
  b {
    display: block;
    font-weight: 800;
  }
</style>
