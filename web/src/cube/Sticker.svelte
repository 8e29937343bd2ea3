<!-- A sticker that can be pressed, framed if it is wrong and marked if it is in doubt. -->
<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import { Box2, Vector2 } from "three";
  import { settings, words } from "../state/settings.svelte";
  import { inkOn, PAINT, PLASTIC, WRONG } from "./colours";
  import { centreOf, pointsOf, roomIn, rounded, viewBoxOf, type Outline } from "./outlines";
  import type { Puzzle } from "./puzzles";

  interface Props extends HTMLButtonAttributes {
    puzzle: Puzzle;
    sticker: number;
    outline: Outline;
    /** Those of the picture that it is in. */
    bounds: Box2;
    colour: string;
    wrong: boolean;
    doubtful: boolean;
  }
  let { puzzle, sticker, outline, bounds, colour, wrong, doubtful, ...button }: Props = $props();

  const { face, row, column } = $derived(puzzle.stickers[sticker]);
  // The button is the square about the sticker's middle. Its polygon, which takes presses, sticks out.
  const side = $derived(2 * roomIn(outline));
  const box = $derived(new Box2().setFromCenterAndSize(centreOf(outline), new Vector2(side, side)));
  const [from, to] = $derived(
    [box.min, box.max].map((at) => bounds.getParameter(at, new Vector2()).multiplyScalar(100)),
  );
  const points = $derived(pointsOf(rounded(outline, 0.04, 0.17 * Math.min(1, side))));
</script>

<button
  class={{ wrong, doubtful }}
  data-sticker={sticker}
  aria-label={words().sticker(puzzle.faces[face].place, row, column, words().colours[colour])}
  style:inset="{from.y}% {100 - to.x}% {100 - to.y}% {from.x}%"
  style:--plastic={PLASTIC}
  style:--wrong={WRONG}
  {...button}
>
  <svg viewBox={viewBoxOf(box)} aria-hidden="true">
    <polygon class="cursor" {points} />
    <polygon class="paint" {points} fill={PAINT[colour]} />
    {#if wrong}<polygon class="frame" {points} />{/if}
  </svg>
  <span style:color={inkOn(colour)} aria-hidden="true">
    {settings().letters ? words().letters[colour] : ""}
  </span>
</button>

<style>
  button {
    position: absolute;
    outline: none;
    pointer-events: none;
    container-type: size;
    forced-color-adjust: none;
  }
  svg,
  span {
    position: absolute;
    inset: 0;
    overflow: visible;
  }
  span {
    display: grid;
    place-content: center;
    font-size: max(9px, 50cqw);
    font-weight: 800;
    line-height: 0;
  }
  polygon {
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .paint {
    pointer-events: all;
    stroke: transparent;
    stroke-width: 3px;
  }
  .cursor,
  .frame {
    fill: none;
  }
  .wrong,
  .doubtful {
    z-index: 1;
  }
  /* The white line keeps the frame apart from a red sticker. */
  .wrong .paint {
    stroke: #ffffff;
    stroke-width: 6px;
  }
  .frame {
    stroke: var(--wrong);
    stroke-width: 3.5px;
  }
  button:is(:focus-visible, [aria-current="true"]) {
    z-index: 2;
  }
  button:is(:focus-visible, [aria-current="true"]) .cursor {
    stroke: #a99dff;
    stroke-width: 11px;
  }
  .doubtful::after {
    position: absolute;
    top: -3px;
    right: -3px;
    width: 1.25em;
    border-radius: 50%;
    background: #fff3d4;
    box-shadow: 0 0 0 1.5px var(--plastic);
    color: var(--plastic);
    font-size: clamp(7px, 50cqw, 12px);
    font-weight: 900;
    line-height: 1.25;
    content: "?";
  }
</style>
