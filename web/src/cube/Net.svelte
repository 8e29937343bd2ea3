<!-- The puzzle unfolded. With `onpaint`, a sticker can be pressed or typed on. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { Box2, Vector2 } from "three";
  import { words } from "../state/settings.svelte";
  import { ARROWS } from "../ui/keys";
  import { boundsOf, centreOf, outlineOf } from "./outlines";
  import Plastic from "./Plastic.svelte";
  import { best, hasCentres, isCentre, type Puzzle } from "./puzzles";
  import Sticker from "./Sticker.svelte";

  interface Props {
    puzzle: Puzzle;
    cube: string;
    wrong?: number[];
    doubtful?: number[];
    palette?: string;
    /** What is wrong with a sticker, if anything. */
    reason?: (sticker: number) => string;
    onpaint?: (sticker: number, colour: string) => void;
    onpress?: (sticker: number, button: HTMLElement) => void;
    /** A sticker has taken the focus. */
    onvisit?: (sticker: number) => void;
    /** Shown in the net's right-hand corners if those are empty, and otherwise under it. */
    above?: Snippet;
    below?: Snippet;
  }
  let { puzzle, cube, wrong = [], doubtful = [], palette = "", ...more }: Props = $props();

  const RIM = 0.06;
  /** As parts of the net's width and height. The styles place the notes in the same two. */
  const CORNERS = [0, 2 / 3].map(
    (top) => new Box2(new Vector2(0.5, top), new Vector2(1, top + 1 / 3)),
  );

  const outlines = $derived(puzzle.stickers.map(({ in_net }) => outlineOf(in_net)));
  const centres = $derived(outlines.map(centreOf));
  const bounds = $derived(boundsOf(outlines).expandByScalar(RIM));
  // How to hold a puzzle by a corner takes more lines than fit there.
  const usesCorners = $derived(
    hasCentres(puzzle) &&
      !centres.some((at) =>
        CORNERS.some((corner) => corner.containsPoint(bounds.getParameter(at, new Vector2()))),
      ),
  );

  const buttons: HTMLElement[] = [];
  let current = $state(0);

  function visit(sticker: number) {
    current = sticker;
    more.onvisit?.(sticker);
  }

  /** The nearest sticker that lies roughly that way, with the straighter preferred. */
  function neighbour(way: Vector2) {
    const offset = (sticker: number) => centres[sticker].clone().sub(centres[current]);
    const aside = (sticker: number) => Math.abs(way.cross(offset(sticker)));
    const ahead = [...centres.keys()].filter((at) => way.dot(offset(at)) > aside(at) / 2 + 0.01);
    return ahead.length ? best(ahead, (at) => -way.dot(offset(at)) - 1.5 * aside(at)) : current;
  }

  function type(event: KeyboardEvent) {
    const colour = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      buttons[neighbour(new Vector2(...ARROWS[event.key]))].focus();
    } else if (palette.includes(colour)) {
      more.onpaint!(current, colour);
      buttons.find((_, at) => at > current && !isCentre(puzzle, at))?.focus();
    } else if (!/^[A-Z]$/.test(colour)) return;
    event.preventDefault();
  }
</script>

<div class={["net", { usesCorners }]} role="group" aria-label={words().net(puzzle)}>
  <div class="stickers">
    <Plastic {outlines} {bounds} rim={RIM} />
    {#each outlines as outline, sticker}
      <Sticker
        {puzzle}
        {sticker}
        {outline}
        {bounds}
        colour={cube[sticker]}
        wrong={wrong.includes(sticker)}
        doubtful={doubtful.includes(sticker)}
        title={more.reason?.(sticker) || undefined}
        tabindex={sticker === current ? 0 : -1}
        inert={!more.onpaint}
        onfocus={() => visit(sticker)}
        onclick={() => (visit(sticker), more.onpress?.(sticker, buttons[sticker]))}
        onkeydown={type}
        {@attach (button: HTMLElement) => void (buttons[sticker] = button)}
      />
    {/each}
  </div>
  <div class="note above">{@render more.above?.()}</div>
  <div class="note below">{@render more.below?.()}</div>
</div>

<style>
  .net {
    container-type: inline-size;
  }
  .net,
  .stickers {
    position: relative;
  }
  .note {
    display: flex;
    flex-direction: column;
    justify-content: center;
    margin-top: 6px;
    font-size: min(0.875rem, 4.6cqw);
  }
  .note :global(select) {
    display: block;
    width: 100%;
    min-height: 38px;
    padding-block: 4px;
  }
  .usesCorners .note {
    position: absolute;
    width: 50%;
    height: 33%;
    margin: 0;
    padding-left: 10px;
  }
  .above {
    top: 0;
    right: 0;
  }
  .below {
    right: 0;
    bottom: 0;
  }
</style>
