<!-- A rule's moves as signs. Those before `made` are faded. -->
<script lang="ts">
  import { CUBE } from "../cube/puzzles";
  import { words } from "../state/settings.svelte";
  import Picture from "./Picture.svelte";

  interface Props {
    moves: string[];
    signs: Record<string, string>;
    made?: number;
  }
  let { moves, signs, made = 0 }: Props = $props();
</script>

<ol>
  {#each moves as move, at}
    {const label = $derived(words().turn(CUBE.moves[move], CUBE))}
    <li class={{ made: at < made }} title={label}>
      <Picture svg={signs[move]} size={28} {label} />
    </li>
  {/each}
</ol>

<style>
  ol {
    display: flex;
    flex-wrap: wrap;
    gap: 1px;
  }
  .made {
    opacity: 0.3;
  }
</style>
