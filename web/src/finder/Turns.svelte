<!-- The moves to allow. A press ticks a layer, a second leaves it half turns only, a third none. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";

  let { turns = $bindable() }: { turns: string } = $props();

  const LAYERS = [..."RUFLDBrufldbMESxyz"];
  const ticked = $derived(new Map(turns.split(" ").map((turn) => [turn[0], turn])));

  function press(layer: string) {
    const next = { "": layer, [layer]: `${layer}2` }[ticked.get(layer) ?? ""];
    const all = LAYERS.map((each) => (each === layer ? next : ticked.get(each)));
    turns = all.filter(Boolean).join(" ");
  }
</script>

<fieldset>
  <legend>{words().allowedMoves} <span class="small soft">{words().halfTurnTip}</span></legend>
  <div>
    {#each LAYERS as layer}
      <button
        class={["button", { primary: ticked.has(layer) }]}
        role="checkbox"
        aria-checked={ticked.has(layer)}
        onclick={() => press(layer)}
      >
        {ticked.get(layer) ?? layer}
      </button>
    {/each}
  </div>
</fieldset>

<style>
  legend span {
    margin-left: 6px;
    font-weight: 500;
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
