<!-- A picture of how the cube should look to the camera. -->
<script lang="ts">
  import { Vector2 } from "three";
  import { PAINT, PLASTIC } from "../colours";
  import { boundsOf, outlineOf, pointsOf, rounded } from "../outlines";
  import { CUBE, frontOf } from "../puzzles";

  /** The centres in sight: three from a corner, or one. */
  let { centres, turnedOver = false }: { centres: string; turnedOver?: boolean } = $props();

  const { stickers, centre } = CUBE.faces[frontOf(CUBE)];
  const outlines = stickers.map((at) => outlineOf(CUBE.stickers[at].on_face));
  const inUnitSquare = (at: Vector2) => boundsOf(outlines).getParameter(at, new Vector2());
  const cells = outlines.map((outline) =>
    pointsOf(rounded(outline.map(inUnitSquare), 0.025, 0.04)),
  );

  /** For each face, the transform that maps the unit square onto it. */
  const FROM_A_CORNER = ["43.3 25 -43.3 25 0 -50", "43.3 25 0 50 -43.3 -25", "43.3 -25 0 50 0 0"];
  const FACE_ON = ["100 0 0 100 -50 -50"];
  const faces = $derived(centres.length > 1 ? FROM_A_CORNER : FACE_ON);
</script>

<svg viewBox="-84 -66 168 132" aria-hidden="true">
  <path class="line frame" d="M-66-46v-16h16M50-62h16v16M66 46v16H50M-50 62h-16V46" />
  {#each faces as matrix, face}
    <g transform="matrix({matrix})">
      <rect
        width="1"
        height="1"
        fill={PLASTIC}
        stroke={PLASTIC}
        stroke-width="0.05"
        stroke-linejoin="round"
      />
      {#each stickers as sticker, at}
        <polygon points={cells[at]} fill={sticker === centre ? PAINT[centres[face]] : "#b9b6c8"} />
      {/each}
    </g>
  {/each}
  {#if turnedOver}
    <path
      class="line"
      d="M54 30c26-6 26-54 0-60m8 12-8-12 14-3M-54-30c-26 6-26 54 0 60m-8-12 8 12-14 3"
    />
  {/if}
  {#if centres.length > 1}<circle r="6" />{/if}
</svg>

<style>
  svg {
    width: 100%;
    max-width: 300px;
    min-height: 0;
  }
  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 3.5;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .frame {
    stroke: var(--soft);
    stroke-width: 2;
  }
  circle {
    fill: var(--accent);
    stroke: #ffffff;
    stroke-width: 2;
  }
</style>
