<!-- One face, large enough for a thumb, edged with the colours that lie beyond it. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import { isForPage } from "../ui/keys";
  import { PAINT } from "./colours";
  import { boundsOf, outlineOf, pointsOf } from "./outlines";
  import Plastic from "./Plastic.svelte";
  import { isBig, type Puzzle } from "./puzzles";
  import Sticker from "./Sticker.svelte";
  import Swatch from "./Swatch.svelte";
  import Thumbnail from "./Thumbnail.svelte";

  interface Props {
    puzzle: Puzzle;
    cube: string;
    wrong: number[];
    doubtful?: number[];
    palette: string;
    /** The sticker that the next colour goes on. */
    cursor: number;
    hold: Snippet;
    /** Called with no sticker to leave this face for the net. */
    oncursor: (sticker?: number) => void;
    onface: (face: number) => void;
    onpaint: (colour: string) => void;
  }
  let { puzzle, cube, wrong, doubtful = [], palette, cursor, hold, ...on }: Props = $props();

  const face = $derived(puzzle.stickers[cursor].face);
  const { stickers, borders, place } = $derived(puzzle.faces[face]);
  const outlines = $derived(stickers.map((at) => outlineOf(puzzle.stickers[at].on_face)));
  const rim = $derived(0.11 * boundsOf(outlines).max.x);
  const bounds = $derived(boundsOf(outlines).expandByScalar(rim));

  /** A face's middle is at the origin, so scaling moves a stretch of its rim straight out. */
  function beyond(ends: number[][]) {
    const [from, to] = outlineOf(ends);
    const distance = Math.abs(from.cross(to)) / from.distanceTo(to);
    return pointsOf([from, to].map((end) => end.multiplyScalar(1 + (0.55 * rim) / distance)));
  }

  /** A frame later, since a new screen first scrolls to its top. */
  function reveal(editor: HTMLElement) {
    const frame = requestAnimationFrame(() => editor.scrollIntoView({ block: "nearest" }));
    return () => cancelAnimationFrame(frame);
  }

  function type(event: KeyboardEvent) {
    const colour = event.key.toUpperCase();
    if (!palette.includes(colour) || !isForPage(event)) return;
    event.preventDefault();
    on.onpaint(colour);
  }
</script>

<!-- Captured, so that R and B paint, and don't turn the 3D puzzle. -->
<svelte:window onkeydowncapture={type} />

<div class="stack" {@attach reveal}>
  <div class="faces">
    {#each puzzle.painting_order as other}
      <button
        class={{ faulty: wrong.some((sticker) => puzzle.stickers[sticker].face === other) }}
        aria-label={words().face(puzzle.faces[other].place)}
        aria-current={other === face}
        onclick={() => on.onface(other)}
      >
        <Thumbnail {puzzle} face={other} {cube} />
      </button>
    {/each}
  </div>
  <div class="row">
    <div class="grow small">{@render hold()}</div>
    <button class="button small" onclick={() => on.oncursor()}>{words().wholeCube(puzzle)}</button>
  </div>
  <div class={["work", { isBig: isBig(puzzle) }]}>
    <div class="face" role="group" aria-label={words().face(place)}>
      <Plastic {outlines} {bounds} {rim}>
        {#each borders as { ends, sticker }}
          <polyline points={beyond(ends)} stroke={PAINT[cube[sticker]]} stroke-width={0.5 * rim} />
        {/each}
      </Plastic>
      {#each stickers as sticker, at}
        <Sticker
          {puzzle}
          {sticker}
          outline={outlines[at]}
          {bounds}
          colour={cube[sticker]}
          wrong={wrong.includes(sticker)}
          doubtful={doubtful.includes(sticker)}
          aria-current={sticker === cursor}
          onclick={() => on.oncursor(sticker)}
        />
      {/each}
    </div>
    <div class="palette" role="group" aria-label={words().chooseColour}>
      {#each palette as colour}
        <button aria-label={words().colours[colour]} onclick={() => on.onpaint(colour)}>
          <Swatch {colour} />
          {#if isBig(puzzle)}
            {const used = $derived(cube.split(colour).length - 1)}
            <small class={{ over: used > stickers.length }}>{used}/{stickers.length}</small>
          {/if}
        </button>
      {/each}
    </div>
  </div>
</div>

<style>
  .faces {
    display: flex;
    gap: 5px;
    justify-content: center;
  }
  .faces button {
    flex: 0 1 64px;
    border-radius: 6px;
  }
  .faulty {
    box-shadow: 0 4px var(--bad);
  }
  .faces [aria-current="true"] {
    outline: 3px solid var(--accent);
    outline-offset: 1px;
  }
  .row {
    flex-wrap: nowrap;
  }
  .row :global(.hold) {
    flex-direction: column;
  }
  .work {
    display: grid;
    grid-template-columns: minmax(0, 1fr) max(92px, 30%);
    gap: 8px;
  }
  .face {
    position: relative;
    align-self: center;
  }
  .palette {
    display: grid;
    grid-auto-rows: 1fr;
    grid-template-columns: 1fr 1fr;
    gap: 4px;
  }
  .palette button {
    border-radius: 22px;
    box-shadow: 0 0 0 1.5px #17181c44;
  }
  /* Small stickers need the whole width, so the colours go underneath, each with its count. */
  .isBig {
    grid-template-columns: minmax(0, 1fr);
    max-width: max(264px, 100svh - 250px);
    width: 100%;
    margin-inline: auto;
    padding-bottom: 18px;
  }
  .isBig .palette {
    grid-template-columns: repeat(6, 1fr);
    grid-auto-rows: 48px;
  }
  .isBig .palette button {
    position: relative;
    border-radius: 14px;
  }
  small {
    position: absolute;
    inset: 100% 0 auto;
    color: var(--soft);
    font-size: 0.75rem;
    font-weight: 750;
  }
  .over {
    color: var(--bad);
    font-weight: 900;
  }
  @media (min-width: 821px) {
    .isBig {
      max-width: max(264px, 100dvh - 460px);
    }
  }
</style>
