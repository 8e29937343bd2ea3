<!-- What the camera sees, with the outline of the cube. Both fill the space, cropped alike. -->
<script lang="ts">
  import { words } from "../../state/settings.svelte";
  import type { Point } from "../../transport/protocol";
  import { BLANK } from "../colours";
  import Overlay from "../scanning/Overlay.svelte";
  import type { Outline } from "./scan.svelte";

  interface Props {
    stream: MediaStream;
    isMirrored: boolean;
    outline?: Outline;
    video?: HTMLVideoElement;
  }
  let { stream, isMirrored, outline, video = $bindable() }: Props = $props();

  /** The points are mirrored and not the drawing, whose letters must stay legible. */
  const placed = (points: Point[]) =>
    points.map(([x, y]): Point => [isMirrored ? outline!.width - x : x, y]);
</script>

<video
  class={{ isMirrored }}
  aria-label={words().cameraPicture}
  autoplay
  muted
  playsinline
  disablepictureinpicture
  srcobject={stream}
  bind:this={video}
></video>
{#if outline}
  {const { grid, width, height } = $derived(outline)}
  {const sure = $derived(grid.cells.filter(({ colour }) => colour !== BLANK))}
  {#key outline}
    <svg viewBox="0 0 {width} {height}" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
      <Overlay
        corners={placed(grid.corners)}
        cells={sure.map((cell) => ({ ...cell, outline: placed(cell.outline) }))}
      />
    </svg>
  {/key}
{/if}

<style>
  video,
  svg {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    object-fit: cover;
  }
  /* An outline bridges a missed frame, but must not hang where the cube no longer is. */
  svg {
    animation: vanish 0s 0.5s forwards;
  }
  @keyframes vanish {
    to {
      opacity: 0;
    }
  }
  .isMirrored {
    scale: -1 1;
  }
</style>
