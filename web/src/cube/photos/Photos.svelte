<!-- From photos of one, two or three faces each to a cube. -->
<script lang="ts">
  import { onDestroy, untrack } from "svelte";
  import { replaceScreen } from "../../state/address.svelte";
  import { pages } from "../../state/pages";
  import { say, words } from "../../state/settings.svelte";
  import Icon from "../../ui/Icon.svelte";
  import IconButton from "../../ui/IconButton.svelte";
  import Notice from "../../ui/Notice.svelte";
  import { coarsePointer } from "../../ui/pointer";
  import Screen from "../../ui/Screen.svelte";
  import Status from "../../ui/Status.svelte";
  import Title from "../../ui/Title.svelte";
  import Undo from "../../ui/Undo.svelte";
  import { hasCornerPhotos, PUZZLES } from "../puzzles";
  import Privacy from "../scanning/Privacy.svelte";
  import Seen from "../scanning/Seen.svelte";
  import Editor from "./Editor.svelte";
  import { files } from "./files.svelte";
  import List from "./List.svelte";
  import Picker from "./Picker.svelte";
  import { savePictures } from "./pictures";
  import Poses from "./Poses.svelte";
  import { faultOf, reading as read } from "./reading.svelte";
  import { cubeToShow, sizeOfGrid } from "./sizes";
  import { selectedIn, suspectGrids } from "./state";

  let { onback }: { onback: () => void } = $props();

  const page = pages.cube;
  const { photos, cameraFault } = $derived(page.state);
  const { shots } = $derived(photos.present);
  const selected = $derived(selectedIn(photos));

  const reading = read(() => shots);
  const { scanned, drawn } = $derived(reading);
  const chosen = $derived(PUZZLES[page.state.present.puzzle]);
  const puzzle = $derived(cubeToShow(chosen, reading.size));
  const faults = $derived(
    shots.flatMap((shot, at) => (faultOf(shot) ? [words().inPhoto(at + 1, faultOf(shot)!)] : [])),
  );
  /** The main button keeps its place while a grid is read again. */
  const isWhole = $derived(!!drawn?.cube);
  const isStuck = $derived(scanned?.status === "invalid" || scanned?.status === "unsolvable");
  const suspects = $derived(scanned ? suspectGrids(shots, scanned) : []);
  const canAccept = $derived(!!scanned?.cube && !files.busy);
  const opening = $derived({
    ...{ busy: files.busy, cancel: files.cancel, retry: () => void files.retry() },
    ...{ progress: undefined, failure: undefined, isCancelled: false },
  });
  let height = $state(0);

  // Undo may bring back photos that there was no longer room to save.
  const ids = $derived(shots.map(({ id }) => id).join(" "));
  $effect(() => {
    if (ids) untrack(() => savePictures(ids.split(" ")));
  });

  onDestroy(files.dismiss);

  function startOver() {
    files.cancel();
    files.dismiss();
    page.clearPhotos();
  }

  function drop(event: DragEvent) {
    event.preventDefault();
    files.pick([...event.dataTransfer!.files]);
  }
</script>

<svelte:window ondragover={(event) => event.preventDefault()} ondrop={drop} />

{#snippet problems()}
  {#if scanned?.problems.length}
    <Notice tone={scanned.cube || scanned.needed ? "warn" : "bad"}>
      {#each suspects as number}<p>{words().checkGrid(number)}</p>{/each}
      {#if suspects.length}<p>{words().ifGridIsRight}</p>{/if}
      {#each scanned.problems as { message }}<p>{say(message)}</p>{/each}
    </Notice>
  {/if}
{/snippet}

<Screen room={selected ? (photos.isAdjusting ? "large picture" : "picture") : "small"}>
  {#snippet stage()}
    {#if selected}
      <div class="photos">
        {#key selected.id}
          <Editor
            shot={selected}
            number={shots.indexOf(selected) + 1}
            cells={reading.cellsOf(selected)}
            size={sizeOfGrid(chosen, reading.size, shots.length)}
          />
        {/key}{#if !photos.isAdjusting}<List {shots} {selected} />{/if}
      </div>
    {:else}
      <Poses {puzzle} />
    {/if}
  {/snippet}

  <Title text={selected ? words().photoList : words().photosTitle} {onback}>
    {#if selected || photos.past.length}
      <Undo past={photos.past} onundo={() => (files.dismiss(), page.undoPhotos())} />
    {/if}
    {#if selected}<IconButton icon="restart" label={words().startOver} onclick={startOver} />{/if}
  </Title>

  {#if cameraFault}
    <Notice tone="warn">
      <p>{words().cameraFaults[cameraFault]}</p>
      {#if cameraFault !== "insecure" && cameraFault !== "unsupported"}
        <button class="button" onclick={() => replaceScreen(() => page.go("camera"))}>
          {words().retryCamera}
        </button>
      {/if}
    </Notice>
  {/if}

  {#if files.refusals.length}
    <div class="refusals" {@attach (notice) => notice.scrollIntoView({ block: "nearest" })}>
      <Notice tone="bad">
        {#each files.refusals as { reason }}<p>{reason()}</p>{/each}
        <div class="row">
          {#if files.refusals.some(({ again }) => again)}
            <button class="button" onclick={files.retry}>{words().tryAgain}</button>
          {/if}
          <button class="button" onclick={files.dismiss}>{words().close}</button>
        </div>
      </Notice>
    </div>
  {/if}

  <!-- It keeps its height between replies, or a phone's page would scroll under the thumb. -->
  <div
    class="stack"
    aria-busy={reading.busy || files.busy}
    bind:clientHeight={height}
    style:min-height="{reading.busy ? height : 0}px"
  >
    {#if !selected}
      <p>
        {hasCornerPhotos(puzzle) ? words().photosTip : words().facePhotosTip}
        {coarsePointer.current ? "" : words().dropTip}
      </p>
    {/if}
    <Status task={opening} doing={words().opening} scrolls={false} />
    {#if !files.busy}
      <Status
        task={reading.task}
        doing={reading.isPreparing ? words().preparingScanner : words().readingPhotos}
        oncancel={reading.isPreparing ? false : undefined}
        scrolls={false}
        resumable
      />
    {/if}
    {#if faults.length}
      <Notice tone="bad">
        {#each faults as fault}<p>{fault}</p>{/each}
      </Notice>
    {:else if isStuck}
      {@render problems()}
    {/if}
    {#if selected}
      <Seen {puzzle} seen={drawn?.cube || drawn?.seen} needed={drawn?.needed}>
        {#if scanned?.cube && !scanned.problems.length && !scanned.alternatives.length}<p
            class="read"
          >
            {words().photosRead}
          </p>{/if}
        <!-- Advice on taking photos would only lead away from a misplaced grid. -->
        {#if scanned && (scanned.seen || !suspects.length)}<p>{say(scanned.advice)}</p>{/if}
      </Seen>
    {/if}
    <!-- On a phone, a mere doubt must not push what to do next out of sight. -->
    {#if !isStuck}{@render problems()}{/if}
  </div>

  <footer class={["row", { isPinned: !photos.isAdjusting }]}>
    {#each coarsePointer.current ? [true, false] : [false] as usesCamera, at}
      <Picker
        class={["large", { "primary grow": !at && !isWhole }]}
        label={usesCamera ? words().takePhoto : words().choosePhotos}
        isBrief={isWhole || at > 0}
        {usesCamera}
      />
    {/each}
    {#if isWhole}
      <button
        class="button large primary grow"
        disabled={!canAccept}
        onclick={() => page.accept(scanned!)}
      >
        {drawn?.alternatives.length ? words().chooseCube : words().checkColours}<Icon name="next" />
      </button>
    {/if}
  </footer>
  <Privacy of="photos" />
</Screen>

<style>
  .photos {
    --list-width: calc(var(--gap) * 3.3 + 18px);
  }
  .read {
    color: var(--good);
    font-weight: 850;
  }
  .refusals {
    scroll-margin-bottom: 80px;
  }
  /* The next thing to press stays in sight, however long the advice. */
  .isPinned {
    position: sticky;
    bottom: -24px;
  }
  footer {
    flex-wrap: nowrap;
    margin: auto -8px -8px;
    padding: 8px;
    background: var(--card);
  }
  footer :global(.icon) {
    min-width: min(52px, 14vw);
  }
  footer.row > button.grow {
    min-width: 0;
    padding: 0 4px 0 10px;
    line-height: 1.1;
    white-space: normal;
  }
  @media (max-width: 820px) {
    .isPinned {
      bottom: 0;
    }
  }
</style>
