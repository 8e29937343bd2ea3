<!-- The black body under a flat picture's stickers. It gives the picture its size. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import type { Box2 } from "three";
  import { PLASTIC } from "./colours";
  import { pointsOf, viewBoxOf, type Outline } from "./outlines";

  interface Props {
    outlines: Outline[];
    bounds: Box2;
    /** How far it reaches beyond the stickers. */
    rim: number;
    children?: Snippet;
  }
  let { outlines, bounds, rim, children }: Props = $props();

  const path = $derived(outlines.map((outline) => `M${pointsOf(outline)}Z`).join(""));
</script>

<svg viewBox={viewBoxOf(bounds)} aria-hidden="true">
  <!-- A faint edge keeps it in sight on the dark theme. -->
  <path d={path} stroke="#ffffff" stroke-opacity="0.12" stroke-width={2 * rim + 0.07} />
  <path d={path} fill={PLASTIC} stroke={PLASTIC} stroke-width={2 * rim} />
  {@render children?.()}
</svg>

<style>
  svg {
    display: block;
    width: 100%;
    overflow: visible;
    stroke-linejoin: round;
  }
</style>
