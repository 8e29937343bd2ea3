<!-- The place for one photo: first how to take it, then the photo with its grid. -->
<script lang="ts">
  import { words } from "../../state/settings.svelte";
  import type { Grid, Photo, Point } from "../../transport/protocol";
  import Icon from "../../ui/Icon.svelte";
  import Fitted from "./Fitted.svelte";
  import Pose from "./Pose.svelte";

  interface Props {
    index: number;
    isFaceOn: boolean;
    photo?: Photo;
    /** Corners that the user has placed. */
    placed?: Point[];
    grid?: Grid;
    onfiles: (files: File[]) => void;
    onmove: (corners: Point[]) => void;
  }
  let { index, isFaceOn, photo, placed, grid, onfiles, onmove }: Props = $props();

  /** Where no cube was found, corners to drag onto it. */
  function guess({ width, height }: Photo): Point[] {
    const reach = Math.min(width, height) / 3;
    const at = (degrees: number, far = reach): Point => [
      width / 2 + far * Math.sin((degrees * Math.PI) / 180),
      height / 2 - far * Math.cos((degrees * Math.PI) / 180),
    ];
    const around = isFaceOn ? [-45, 45, 135, 225] : [0, 60, 120, 180, 240, 300];
    return [...(isFaceOn ? [] : [at(0, 0)]), ...around.map((degrees) => at(degrees))];
  }

  const corners = $derived(
    placed ?? (grid && photo && (grid.corners.length ? grid.corners : guess(photo))) ?? [],
  );
  let isOver = $state(false);

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    onfiles([...input.files!]);
    input.value = "";
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    isOver = false;
    onfiles([...event.dataTransfer!.files]);
  }
</script>

<li
  class={["stack", { isOver, isFaceOn }]}
  ondragover={(event) => (event.preventDefault(), (isOver = true))}
  ondragleave={() => (isOver = false)}
  ondrop={drop}
>
  <h2>
    <span class="number">{index + 1}</span>{isFaceOn ? words().faceOn : words().poses[index][0]}
  </h2>
  <div class={["picture", { filled: photo }]}>
    {#if photo}
      {#key photo}<Fitted
          {photo}
          {corners}
          cells={grid?.cells ?? []}
          isFound={!placed && !!grid?.corners.length}
          {onmove}
        />{/key}
    {:else}
      <Pose
        centres={isFaceOn ? "YGOBRW"[index] : ["YGO", "WRB"][index]}
        turnedOver={!isFaceOn && index > 0}
      />
    {/if}
  </div>
  {#if !isFaceOn}<p class="small soft">
      {photo ? words().dragCorners : words().poses[index][1]}
    </p>{/if}
  <div class="row">
    <!-- Some phones offer no camera unless it is asked for by name, and then offer nothing else. -->
    <label class={["button grow camera", { primary: !photo }]}>
      <input class="unseen" type="file" accept="image/*" capture="environment" onchange={pick} />
      <Icon name="camera" />{photo ? words().retake : words().takePhoto}
    </label>
    <label class={["button grow files", { primary: !photo }]}>
      <input class="unseen" type="file" accept="image/*,.heic" multiple onchange={pick} />
      {words().choosePhoto}
    </label>
  </div>
</li>

<style>
  li {
    position: relative;
    min-width: 0;
    padding: calc(var(--gap) * 0.8);
    border: 2px dashed var(--line);
    border-radius: 20px;
  }
  .isOver {
    border-color: var(--accent);
    background: var(--tint);
  }
  h2 {
    display: flex;
    gap: 10px;
    align-items: center;
    font-size: 1.1rem;
  }
  .number {
    flex: none;
    width: 28px;
    border-radius: 50%;
    background: var(--tint);
    color: var(--accent);
    line-height: 28px;
    text-align: center;
  }
  .picture {
    position: relative;
    display: flex;
    flex: 1 0 150px;
    justify-content: center;
    contain: size;
  }
  .isFaceOn .picture {
    flex-basis: 110px;
  }
  p {
    text-align: center;
  }
  @media not (pointer: coarse) {
    .camera {
      display: none;
    }
  }
  @media (pointer: coarse) {
    .button.files {
      background: var(--sunk);
      color: inherit;
    }
  }
  @media (min-width: 1100px) {
    .isFaceOn .picture {
      flex-basis: 200px;
    }
  }
  @media (max-width: 820px) {
    .picture.filled {
      flex-basis: 300px;
    }
    .isFaceOn .picture.filled {
      flex-basis: 150px;
    }
  }
</style>
