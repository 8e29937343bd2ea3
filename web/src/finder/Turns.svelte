<!-- The moves to allow; or with `halves`, which of them may only make half turns. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";

  let { turns = $bindable(), halves = false }: { turns: string; halves?: boolean } = $props();

  const LAYERS = [..."RUFLDBrufldbMESxyz"];
  const allowed = $derived(new Map(turns.split(" ").map((turn) => [turn[0], turn])));

  function tick(layer: string, isTicked: boolean) {
    const [on, off] = halves ? [`${layer}2`, layer] : [layer, ""];
    const all = LAYERS.map((each) => (each !== layer ? allowed.get(each) : isTicked ? on : off));
    turns = all.filter(Boolean).join(" ");
  }
</script>

<fieldset>
  <legend class={{ halves }}>{halves ? words().halfTurns : words().allowedMoves}</legend>
  <div>
    {#each LAYERS.filter((layer) => !halves || allowed.has(layer)) as layer}
      {const isTicked = $derived(halves ? allowed.get(layer) !== layer : allowed.has(layer))}
      <button
        class={["button", { primary: isTicked }]}
        role="checkbox"
        aria-checked={isTicked}
        onclick={() => tick(layer, !isTicked)}
      >
        {halves ? `${layer}2` : (allowed.get(layer) ?? layer)}
      </button>
    {/each}
  </div>
</fieldset>

<style>
  .halves {
    font-weight: inherit;
  }
  div {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 5px;
  }
  button {
    min-height: 36px;
    padding: 0;
    border-radius: 10px;
  }
</style>
