<!-- One photo, large, with what can be done to it and to its grid. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import { goBack } from "../../state/address.svelte";
  import { pages } from "../../state/pages";
  import { words } from "../../state/settings.svelte";
  import type { Grid, Point } from "../../transport/protocol";
  import IconButton from "../../ui/IconButton.svelte";
  import { coarsePointer } from "../../ui/pointer";
  import { BLANK } from "../colours";
  import { cubeOfSize, hasCornerPhotos } from "../puzzles";
  import { faceCountOf, middleOf, reachOf, usualGrid, type FaceCount } from "../scanning/grids";
  import { files } from "./files.svelte";
  import Fitted from "./Fitted.svelte";
  import Picker from "./Picker.svelte";
  import { pictureOf } from "./pictures";
  import { cornersOf, faultOf } from "./reading.svelte";
  import type { Shot } from "./state";

  /** `size` is the cube's, for a grid that is placed. */
  type Props = { shot: Shot; number: number; cells: Grid["cells"]; size: number };
  let { shot, number, cells, size }: Props = $props();

  const ICONS = { 1: "oneFace", 2: "twoFaces", 3: "threeFaces" } as const;

  const page = pages.cube;
  const photo = $derived(pictureOf(shot.id));
  const isAdjusting = $derived(page.state.photos.isAdjusting && !!photo);
  const known = $derived(cornersOf(shot));
  const isRefused = $derived(isAdjusting && !!shot.corners && !!faultOf(shot));

  let isZoomed = $state(true);
  let tools: HTMLElement;

  /** A grid to drag onto the cube, about where `near` is and inside the photo. */
  function guess(faces: FaceCount, near: Point[] = []) {
    const { width, height } = photo!;
    const reach = Math.min(near.length ? reachOf(near) : Infinity, 0.4 * Math.min(width, height));
    const [x, y] = near.length ? middleOf(near) : [width / 2, height / 2];
    const within = (at: number, side: number) => Math.max(reach, Math.min(side - reach, at));
    return usualGrid(faces, [within(x, width), within(y, height)], reach);
  }

  const usualFaces = $derived(hasCornerPhotos(cubeOfSize(size)!) ? 3 : 1);
  const corners = $derived(known?.length ? known : isAdjusting ? guess(usualFaces) : []);
  const unseen = $derived(cells.filter(({ colour }) => colour === BLANK).length);
  const facts = $derived([
    words().photo(number),
    known && (known.length ? words().faces(faceCountOf(known)) : words().noCube),
    unseen && words().unseen(unseen),
  ]);

  let wasAdjusting = untrack(() => isAdjusting);
  $effect.pre(() => {
    if (isAdjusting === wasAdjusting) return;
    wasAdjusting = isAdjusting;
    // A grid is corrected close up, but placed on the whole photo.
    isZoomed = !isAdjusting || untrack(() => !!known?.length);
    // The button that was pressed goes, so the focus moves to the one that leads back.
    tick().then(() => tools?.querySelector<HTMLElement>(".adjust")?.focus({ preventScroll: true }));
  });

  function chooseFaces(faces: FaceCount) {
    if (faces !== faceCountOf(corners)) page.placeGrid(shot.id, guess(faces, corners), size);
  }
</script>

<div class="editor">
  <p class={["small caption", { isRefused }]}>
    {#if isRefused}{words().notACube}{:else if isAdjusting}{words().dragCorners}{:else}{facts
        .filter(Boolean)
        .join(" · ")}{/if}
  </p>
  <div class={["photo", { isAdjusting }]}>
    {#if photo}
      <Fitted
        {photo}
        {corners}
        {cells}
        {isZoomed}
        onmove={isAdjusting ? (placed) => page.placeGrid(shot.id, placed, size) : undefined}
      />
    {/if}
  </div>
  <div class="tools" bind:this={tools}>
    {#if isAdjusting}
      <div class="faces" role="group" aria-label={words().facesInPhoto}>
        {#each [1, 2, 3] as const as faces}
          <IconButton
            icon={ICONS[faces]}
            label={words().faces(faces)}
            aria-pressed={faces === faceCountOf(corners)}
            onclick={() => chooseFaces(faces)}
          />
        {/each}
      </div>
      <IconButton
        icon={isZoomed ? "zoomOut" : "zoomIn"}
        label={isZoomed ? words().zoomOut : words().zoomIn}
        onclick={() => (isZoomed = !isZoomed)}
      />
      <IconButton
        icon="restart"
        label={words().resetGrid}
        disabled={!shot.corners}
        onclick={() => page.placeGrid(shot.id)}
      />
      <IconButton
        class="primary adjust"
        icon="check"
        label={words().done}
        onclick={() => goBack(() => page.adjustGrid(false))}
      />
    {:else}
      <button class="button small adjust" disabled={!photo} onclick={() => page.adjustGrid(true)}>
        {known?.length === 0 ? words().placeGrid : words().adjustGrid}
      </button>
      <Picker
        class="small"
        label={coarsePointer.current ? words().retake : words().replace}
        usesCamera={coarsePointer.current}
        replaces={shot.id}
      />
      <IconButton
        icon="trash"
        label={words().removePhoto}
        onclick={() => (files.dismiss(), page.removePhoto(shot.id))}
      />
    {/if}
  </div>
</div>

<style>
  .editor {
    --sunk: var(--card);
    position: absolute;
    inset: 0;
    display: flex;
    flex-direction: column;
  }
  .caption {
    padding: calc(var(--gap) * 0.5) 12px;
    font-weight: 750;
    line-height: 1.2;
    text-align: center;
  }
  .isRefused {
    color: var(--bad);
  }
  .photo {
    position: relative;
    flex: 1;
    margin-inline: var(--list-width);
  }
  .isAdjusting {
    margin: 0;
  }
  .tools {
    display: flex;
    gap: min(8px, 1.2vw);
    justify-content: center;
    padding: calc(var(--gap) * 0.6) 0;
  }
  .tools :global(.small) {
    padding: 0 min(16px, 3vw);
  }
  .faces {
    display: flex;
    border-radius: 14px;
    background: var(--card);
  }
  .faces :global([aria-pressed="true"]) {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
</style>
