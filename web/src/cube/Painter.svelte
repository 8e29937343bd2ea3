<!-- A puzzle to paint: the net, or one large face at a time. -->
<script lang="ts">
  import { tick, type Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import { coarsePointer } from "../ui/pointer";
  import { BLANK } from "./colours";
  import Face from "./Face.svelte";
  import Hold from "./Hold.svelte";
  import Net from "./Net.svelte";
  import { faceAt, nextBlank } from "./painting";
  import { frontOf, hasCentres, isBig, isCentre, type Puzzle } from "./puzzles";
  import Ring from "./Ring.svelte";

  interface Props {
    puzzle: Puzzle;
    cube: string;
    wrong: number[];
    doubtful?: number[];
    /** If it has the blank, a blank sticker means "any colour", and otherwise "not painted yet". */
    palette?: string;
    /** What is wrong with a sticker, if anything. */
    reason?: (sticker: number) => string;
    cursor?: number;
    onpaint: (sticker: number, colour: string) => void;
    oncursor: (sticker?: number) => void;
    /** Shown in the net's empty corners, or under the large face. */
    above?: Snippet;
    below?: Snippet<[isInNet: boolean]>;
  }
  let {
    puzzle,
    cube,
    palette = puzzle.colours,
    cursor,
    onpaint,
    oncursor,
    ...more
  }: Props = $props();
  const { above, below, ...marks } = $derived(more);

  const front = $derived(frontOf(puzzle));
  const facing = $derived(faceAt(puzzle, cursor));
  const isUnfinished = $derived(!palette.includes(BLANK) && cube.includes(BLANK));
  /** With no centres to tell the faces apart, the user is led from one to the next. */
  const isGuided = $derived(isUnfinished && !hasCentres(puzzle));
  /** Until the front is painted, any side may be chosen for it. */
  const isFrontUnfinished = $derived(puzzle.faces[front].stickers.some((at) => cube[at] === BLANK));
  const goesByFace = $derived(coarsePointer.current || isGuided || isBig(puzzle));
  const showsFace = $derived(goesByFace && cursor !== undefined);
  /** The face that the hint says to hold in front. A finished net is held as messages name it. */
  const hinted = $derived(showsFace || isUnfinished ? facing : front);

  let ringAround = $state<HTMLElement>();

  function chooseFace(face: number) {
    const { stickers } = puzzle.faces[face];
    const blank = stickers.find((sticker) => isUnfinished && cube[sticker] === BLANK);
    oncursor(blank ?? stickers[0]);
  }

  function paintAndGoOn(colour: string) {
    const sticker = cursor!;
    const advances = isUnfinished && !isCentre(puzzle, sticker);
    onpaint(sticker, colour);
    if (advances) oncursor(nextBlank(puzzle, cube, sticker));
  }

  // Face by face, an unfinished painting opens at its first blank.
  tick().then(() => goesByFace && isUnfinished && oncursor(nextBlank(puzzle, cube)));
</script>

{#snippet holdWith(facing: number)}<Hold {puzzle} {cube} {facing} />{/snippet}
{#snippet hold()}
  {#if showsFace && !hasCentres(puzzle) && (facing !== front || isFrontUnfinished)}
    <p class="guide" aria-live="polite">{words().turnTo(puzzle, facing)}</p>
  {:else}
    {@render holdWith(hinted)}
  {/if}
{/snippet}
{#snippet caption()}{@render holdWith(facing)}{/snippet}

{#if showsFace}
  <Face
    {puzzle}
    {cube}
    {palette}
    cursor={cursor!}
    {hold}
    {...marks}
    {oncursor}
    onface={chooseFace}
    onpaint={paintAndGoOn}
  />
  <div class="stack extras">{@render above?.()}{@render below?.(false)}</div>
{:else}
  <Net
    {puzzle}
    {cube}
    {palette}
    {...marks}
    {onpaint}
    onvisit={goesByFace ? undefined : oncursor}
    onpress={(sticker, button) => {
      oncursor(sticker);
      if (!goesByFace) ringAround = button;
    }}
    above={above ?? hold}
  >
    {#snippet below()}{@render more.below?.(true)}{/snippet}
  </Net>
{/if}

{#if hinted !== front && (marks.wrong.length || !hasCentres(puzzle))}
  <div class="row small extras">
    <span class="soft">{hasCentres(puzzle) ? words().facesNamedWith : words().firstHold}</span>
    {@render holdWith(front)}
  </div>
{/if}

{#if ringAround}
  <Ring
    around={ringAround}
    {palette}
    current={cube[cursor!]}
    caption={above ? undefined : caption}
    onchoose={(colour) => {
      ringAround = undefined;
      if (colour) onpaint(cursor!, colour);
    }}
  />
{/if}

<style>
  /* Tall enough for the longest, so that the palette stays under the thumb. */
  .guide {
    display: grid;
    align-items: center;
    min-height: 5.2em;
    font-weight: 750;
    line-height: 1.3;
  }
  .extras:not(:empty) {
    margin-top: 8px;
  }
</style>
