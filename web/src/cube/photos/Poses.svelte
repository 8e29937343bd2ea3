<!-- How the cube should look to the camera in two photos of corners, or in those of faces. -->
<script lang="ts">
  import { Vector2 } from "three";
  import { words } from "../../state/settings.svelte";
  import { PAINT, PLASTIC } from "../colours";
  import { boundsOf, outlineOf, pointsOf, rounded } from "../outlines";
  import { frontOf, stickerScale, hasCornerPhotos, type Puzzle } from "../puzzles";

  let { puzzle }: { puzzle: Puzzle } = $props();

  const { stickers, centre } = $derived(puzzle.faces[frontOf(puzzle)]);
  const outlines = $derived(stickers.map((at) => outlineOf(puzzle.stickers[at].on_face)));
  const [isByCorners, grain] = $derived([hasCornerPhotos(puzzle), stickerScale(puzzle)]);
  const inUnitSquare = (at: Vector2) => boundsOf(outlines).getParameter(at, new Vector2());
  const cells = $derived(
    outlines.map((outline) =>
      pointsOf(rounded(outline.map(inUnitSquare), 0.025 * grain, 0.04 * grain)),
    ),
  );

  /** For each face, the transform that maps the unit square onto it. */
  const FACES = ["43.3 25 -43.3 25 0 -50", "43.3 25 0 50 -43.3 -25", "43.3 -25 0 50 0 0"];
  const FACE_ON = ["88 0 0 88 -44 -44"];
</script>

<ol>
  {#each ["YGO", "WRB"] as centres, pose}
    <li>
      <svg viewBox="-84 -66 168 132" aria-hidden="true">
        <path class="line frame" d="M-66-46v-16h16M50-62h16v16M66 46v16H50M-50 62h-16V46" />
        {#each isByCorners ? FACES : FACE_ON as matrix, face}
          <g transform="matrix({matrix})">
            <rect width="1" height="1" fill={PLASTIC} stroke={PLASTIC} stroke-width="0.05" />
            {#each stickers as sticker, at}
              <polygon
                points={cells[at]}
                fill={sticker === centre ? PAINT[centres[face]] : "#b9b6c8"}
              />
            {/each}
          </g>
        {/each}
        {#if pose}
          <path
            class="line"
            d="M54 30c26-6 26-54 0-60m8 12-8-12 14-3M-54-30c-26 6-26 54 0 60m-8-12 8 12-14 3"
          />
        {/if}
        {#if isByCorners}<circle r="6" />{/if}
      </svg>
      <h2>{(isByCorners ? words().poses : words().facePoses)[pose]}</h2>
    </li>
  {/each}
</ol>

<style>
  ol {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 320px));
    gap: calc(var(--gap) * 0.5);
    place-content: center;
    padding: 0 var(--gap);
  }
  svg {
    width: 100%;
    max-height: 45vh;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  h2 {
    line-height: 1.25;
    text-align: center;
    text-wrap: balance;
  }
  .line {
    fill: none;
    stroke: var(--accent);
    stroke-width: 3.5;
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
  @media (max-width: 820px) {
    svg {
      max-height: 110px;
    }
    h2 {
      font-size: 0.875rem;
    }
  }
</style>
