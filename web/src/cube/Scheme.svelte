<!-- The usual colour schemes. Any other is made by repainting the centres. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";

  let { centres, onchoose }: { centres: string; onchoose: (scheme: string) => void } = $props();
</script>

<label class="small">
  <span class="soft">{words().scheme}</span>
  <select bind:value={() => centres, onchoose}>
    {#each Object.entries(words().schemes) as [scheme, name]}<option value={scheme}>
        {name}
      </option>{/each}
    {#if !(centres in words().schemes)}<option value={centres}>{words().ownScheme}</option>{/if}
  </select>
</label>
