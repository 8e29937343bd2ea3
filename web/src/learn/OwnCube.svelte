<!-- The ways to bring a real cube into a lesson. The cube's page takes the copy, and hands it back. -->
<script lang="ts">
  import Way from "../cube/Way.svelte";
  import { CUBE } from "../cube/puzzles";
  import { isPainting } from "../cube/state";
  import { showPage } from "../state/address.svelte";
  import { pages } from "../state/pages";
  import { settings, words } from "../state/settings.svelte";
  import { newSeed } from "./state";

  let { offersCase }: { offersCase: boolean } = $props();

  const ways = $derived(words().ways(CUBE));
  const { present } = $derived(pages.cube.state);
  const canPaintOn = $derived(present.puzzle === CUBE.name && isPainting(present));

  function copyBy(screen: "camera" | "photos" | "check") {
    // In this order, since showing a page restores the state that it was left in.
    showPage("cube");
    pages.cube.copyForLesson(screen, settings().scheme);
  }
</script>

<p class="soft">{words().showYourCube}</p>
<div class="stack">
  <Way icon="scan" words={ways.camera} onclick={() => copyBy("camera")} />
  <Way icon="camera" words={ways.photos} onclick={() => copyBy("photos")} />
  <Way
    icon="paint"
    words={canPaintOn ? ways.paintOn : ways.paint}
    onclick={() => copyBy("check")}
  />
  {#if offersCase}
    <Way
      icon="dice"
      words={words().setUpCase}
      onclick={() => pages.learn.newCase(newSeed(), "cube")}
    />
  {/if}
</div>
