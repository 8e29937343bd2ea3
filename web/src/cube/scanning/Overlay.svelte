<!-- A grid over a picture, with the colour read in each cell. It goes inside an SVG. -->
<script lang="ts">
  import { settings, words } from "../../state/settings.svelte";
  import type { Grid } from "../../transport/protocol";
  import { BLANK, inkOn, PAINT, PLASTIC } from "../colours";
  import { outlineOf, roomIn } from "../outlines";
  import { edgesOf, middleOf } from "./grids";

  let { corners, cells }: Grid = $props();
</script>

{#each cells as { outline, colour, doubtful }}
  {const [x, y] = $derived(middleOf(outline))}
  {const dot = $derived(0.6 * roomIn(outlineOf(outline)) || 0)}
  <g data-colour={colour} stroke-width={dot / 6} aria-hidden="true">
    <polygon points={outline.join(" ")} />
    {#if colour === BLANK}
      <circle class="hidden" cx={x} cy={y} r={dot} />
      <path class="hidden" d="M{x - 0.7 * dot},{y + 0.7 * dot}l{1.4 * dot},{-1.4 * dot}" />
    {:else}
      <circle cx={x} cy={y} r={dot} fill={PAINT[colour]} stroke={PLASTIC} />
      <text {x} {y} font-size={1.4 * dot} fill={inkOn(colour)}>
        {doubtful ? "?" : settings().letters ? words().letters[colour] : ""}
      </text>
    {/if}
  </g>
{/each}
{#if corners.length}
  <path class="shadow" d={edgesOf(corners)} />
  <path class="edges" d={edgesOf(corners)} />
{/if}

<style>
  polygon,
  .shadow,
  .edges {
    fill: none;
    stroke: #ffffff;
    stroke-width: 1;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .edges {
    stroke-width: 2.5;
  }
  .shadow {
    stroke: #00000066;
    stroke-width: 5;
  }
  .hidden {
    fill: #00000080;
    stroke: #ffffff;
  }
  text {
    font-weight: 900;
    text-anchor: middle;
    dominant-baseline: central;
  }
</style>
