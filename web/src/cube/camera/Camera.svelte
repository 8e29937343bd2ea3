<!-- From a cube turned in front of the camera to its stickers. -->
<script lang="ts">
  import { replaceScreen } from "../../state/address.svelte";
  import { pages } from "../../state/pages";
  import { say, words } from "../../state/settings.svelte";
  import Icon from "../../ui/Icon.svelte";
  import IconButton from "../../ui/IconButton.svelte";
  import Notice from "../../ui/Notice.svelte";
  import Screen from "../../ui/Screen.svelte";
  import Status from "../../ui/Status.svelte";
  import Title from "../../ui/Title.svelte";
  import { cubeToShow, sizeForCamera } from "../photos/sizes";
  import { PUZZLES } from "../puzzles";
  import Privacy from "../scanning/Privacy.svelte";
  import Seen from "../scanning/Seen.svelte";
  import { camera as startCamera, type CameraFault } from "./device.svelte";
  import Preview from "./Preview.svelte";
  import { scan as sendFrames } from "./scan.svelte";

  let { onback }: { onback: () => void } = $props();

  const page = pages.cube;
  const { scanner } = $derived(page.state);
  const chosen = $derived(PUZZLES[page.state.present.puzzle]);
  let video = $state.raw<HTMLVideoElement>();

  // What follows takes this screen's place, or Back would switch the camera on again.
  const usePhotos = (fault?: CameraFault) => replaceScreen(() => page.giveUpCamera(fault));
  const camera = startCamera(usePhotos);
  const scan = sendFrames(
    () => scanner,
    () => sizeForCamera(chosen),
    () => camera.stream && video,
    (scanned) => replaceScreen(() => page.finishScan(scanned)),
  );

  function cancel() {
    page.startScan();
    onback();
  }
</script>

<Screen room="picture">
  {#snippet stage()}
    {#if camera.stream}
      {#key camera.stream}
        <Preview
          stream={camera.stream}
          isMirrored={camera.isMirrored}
          outline={scan.outline}
          bind:video
        />
      {/key}
    {:else}
      <p class="waiting" role="status"><Icon name="scan" size={56} />{words().allowCamera}</p>
    {/if}
    <!-- Over the picture, where the user is looking. -->
    <div class="stack notices">
      <Status task={scan.task} doing={words().preparingScanner} oncancel={false} scrolls={false} />
      {#if camera.couldNotSwitch}<Notice tone="warn">{words().cannotSwitch}</Notice>{/if}
      <div role="alert">
        {#if scan.warnings.length}
          <Notice tone="warn">{scan.warnings.map(say).join(" ")}</Notice>
        {/if}
      </div>
    </div>
  {/snippet}
  {#snippet tools()}
    {#if camera.canSwitch}
      <IconButton icon="flip" label={words().switchCamera} onclick={camera.switch} />
    {/if}
  {/snippet}

  <Title text={words().cameraTitle} {onback}>
    <IconButton icon="restart" label={words().startAgain} onclick={() => page.startScan()} />
  </Title>
  <Seen
    puzzle={cubeToShow(chosen, scan.latest?.size)}
    seen={scan.latest?.seen}
    needed={scan.latest?.needed}
  >
    <p>{scan.advice ? say(scan.advice) : words().cameraTip}</p>
  </Seen>
  <footer class="row">
    <button class="button grow" onclick={() => usePhotos()}>
      <Icon name="camera" />{words().usePhotos}
    </button>
    <button class="button" onclick={cancel}>{words().cancel}</button>
  </footer>
  <Privacy of="video" />
</Screen>

<style>
  .waiting {
    position: absolute;
    inset: 0;
    display: grid;
    gap: 12px;
    place-content: center;
    justify-items: center;
    padding: 24px;
    font-weight: 750;
    text-align: center;
  }
  .notices {
    position: absolute;
    inset: auto calc(var(--gap) * 0.7) calc(var(--gap) * 0.7);
    gap: 4px;
  }

  footer {
    margin-top: auto;
  }
</style>
