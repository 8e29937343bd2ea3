<!-- The usual colour schemes. Any other is made by repainting the centres. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import Menu from "../ui/Menu.svelte";
  import { boundsOf, outlineOf } from "./outlines";
  import type { Puzzle } from "./puzzles";
  import { chooseScheme } from "./scheme";
  import Swatch from "./Swatch.svelte";

  let { puzzle, centres }: { puzzle: Puzzle; centres: string } = $props();

  /** A face's row and column in the net. */
  function cellOf(face: number) {
    const { stickers } = puzzle.faces[face];
    const { min, max } = boundsOf(stickers.map((at) => outlineOf(puzzle.stickers[at].in_net)));
    const { x, y } = min.clone().divide(max.sub(min)).floor();
    return `${y + 1} / ${x + 1}`;
  }
</script>

<div class="row small">
  <span class="soft">{words().scheme}</span>
  <span
    class="centres grow"
    role="img"
    aria-label={[...centres].map((colour) => words().colours[colour]).join(", ")}
  >
    <!-- The centres, laid out as in the net. -->
    {#each centres as colour, face}<i style:grid-area={cellOf(face)}>
        <Swatch {colour} />
      </i>{/each}
  </span>
  <Menu
    label={words().scheme}
    value={centres}
    options={Object.keys(puzzle.schemes).map((scheme) => [scheme, words().schemes[scheme]])}
    other={words().ownScheme}
    onchoose={chooseScheme}
  />
</div>

<style>
  .row {
    flex-wrap: nowrap;
  }
  .centres {
    display: grid;
    grid-auto-rows: 12px;
    grid-auto-columns: 12px;
    gap: 1px;
    font-size: 8px;
  }
  i {
    border-radius: 2px;
    box-shadow: 0 0 0 1px #17181c;
    font-style: normal;
  }
</style>
