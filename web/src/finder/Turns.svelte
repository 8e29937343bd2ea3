<!-- The moves to allow; or with `halves`, which of them may only make half turns. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";

  interface Props {
    turns: string;
    halves?: boolean;
    onchange: (turns: string) => void;
  }
  let { turns, halves = false, onchange }: Props = $props();

  const LAYERS = [..."RUFLDBrufldbMESxyz"];
  const allowed = $derived(new Map(turns.split(" ").map((turn) => [turn[0], turn])));

  function tick(layer: string, isTicked: boolean) {
    const [on, off] = halves ? [`${layer}2`, layer] : [layer, ""];
    const all = LAYERS.map((each) => (each !== layer ? allowed.get(each) : isTicked ? on : off));
    onchange(all.filter(Boolean).join(" "));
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
    min-width: 0;
    min-height: 40px;
    padding: 0;
    border-radius: 10px;
  }
</style>
