<!-- A small picture of one face. -->
<script lang="ts">
  import { PAINT } from "./colours";
  import { boundsOf, outlineOf, pointsOf, rounded } from "./outlines";
  import Plastic from "./Plastic.svelte";
  import type { Puzzle } from "./puzzles";

  let { puzzle, face, cube }: { puzzle: Puzzle; face: number; cube: string } = $props();

  const { stickers } = $derived(puzzle.faces[face]);
  const outlines = $derived(stickers.map((at) => outlineOf(puzzle.stickers[at].on_face)));
  const { min, max } = $derived(boundsOf(outlines));
  const rim = $derived(0.05 * (max.x - min.x));
</script>

<Plastic {outlines} bounds={boundsOf(outlines).expandByScalar(rim)} {rim}>
  {#each outlines as outline, at}
    <polygon points={pointsOf(rounded(outline, rim / 3, rim))} fill={PAINT[cube[stickers[at]]]} />
  {/each}
</Plastic>
