<!-- The cube unfolded, filled in as far as it has been seen, with advice and the faces it lacks. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { settings, words } from "../../state/settings.svelte";
  import { BLANK, inkOn, PAINT } from "../colours";
  import { boundsOf, centreOf, outlineOf, pointsOf, rounded } from "../outlines";
  import Plastic from "../Plastic.svelte";
  import type { Puzzle } from "../puzzles";
  import Swatch from "../Swatch.svelte";

  const RIM = 0.08;

  type Props = { puzzle: Puzzle; seen?: string; needed?: string; children: Snippet };
  let { puzzle, seen: given, needed = "", children }: Props = $props();

  const outlines = $derived(puzzle.stickers.map(({ in_net }) => outlineOf(in_net)));
  const bounds = $derived(boundsOf(outlines).expandByScalar(RIM));
  const shapes = $derived(outlines.map((outline) => pointsOf(rounded(outline, 0.06, 0.17))));
  const all = $derived(outlines.length);
  // Until a cube is found, the scanner's blank one may be of another size.
  const seen = $derived(given?.length === all ? given : BLANK.repeat(all));
</script>

<div class="seen">
  <div
    class="cube"
    role="img"
    aria-label={words().seenSoFar(seen.replaceAll(BLANK, "").length, all)}
    data-seen={seen}
  >
    <Plastic {outlines} {bounds} rim={RIM}>
      {#each shapes as points, at}
        <polygon {points} fill={PAINT[seen[at]]} />
        {#if settings().letters}
          {const { x, y } = $derived(centreOf(outlines[at]))}
          <text {x} {y} fill={inkOn(seen[at])}>{words().letters[seen[at]]}</text>
        {/if}
      {/each}
    </Plastic>
  </div>
  <div class="advice" role="status">
    {#if needed.includes(BLANK)}
      <p class="small" data-needed={needed}>{words().needs} {words().faces(needed.length)}</p>
    {:else if needed}
      <ul class="row small" aria-label={words().stillNeeded} data-needed={needed}>
        <li aria-hidden="true">{words().needs}</li>
        {#each needed as colour (colour)}
          <li><span class="chip"><Swatch {colour} /></span>{words().colours[colour]}</li>
        {/each}
      </ul>
    {/if}
    {@render children()}
  </div>
</div>

<style>
  .seen {
    display: grid;
    gap: 14px;
  }
  .cube {
    width: min(100%, max(180px, (100dvh - 500px) * 4 / 3));
    margin-inline: auto;
  }
  polygon {
    transition: fill 0.3s;
  }
  text {
    font-size: 0.7px;
    font-weight: 800;
    text-anchor: middle;
    dominant-baseline: central;
  }
  .advice {
    display: grid;
    gap: 8px;
    font-size: 1.1rem;
    font-weight: 700;
    line-height: 1.3;
  }
  ul {
    gap: 4px 10px;
  }
  li {
    display: flex;
    gap: 6px;
    align-items: center;
    font-weight: 750;
  }
  .chip {
    width: 18px;
    height: 18px;
    border-radius: 5px;
    box-shadow: 0 0 0 1.5px #17181c;
    font-size: 0.7rem;
  }
  @media (max-width: 820px) {
    /* The advice runs on under the cube, or its end would be behind the buttons. */
    .seen {
      display: flow-root;
    }
    .cube {
      float: left;
      width: min(33%, 180px);
      margin-right: 12px;
    }
    .advice {
      display: block;
      font-size: 0.95rem;
    }
    .advice > :global(* + *) {
      margin-top: 6px;
    }
  }
</style>
