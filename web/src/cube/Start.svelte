<!-- The choice of puzzle, and the ways to give it. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Typed from "../ui/Typed.svelte";
  import Chooser from "./Chooser.svelte";
  import { hasCornerPhotos, usesSavedScheme, type Puzzle } from "./puzzles";
  import Scheme from "./Scheme.svelte";
  import { schemeFor } from "./scheme";
  import { isPainting, isUntouched } from "./state";
  import Way from "./Way.svelte";

  let { puzzle }: { puzzle: Puzzle } = $props();

  const page = pages.cube;
  const { pasted, isPasting, present } = $derived(page.state);
  const scheme = $derived(schemeFor(puzzle));
  const ways = $derived(words().ways(puzzle));

  const reading = command("cube/read", () => [puzzle.name, scheme, pasted]);
  const scrambling = command("cube/scramble", () => [puzzle.name, scheme, pasted]);

  function read(text: string) {
    scrambling.clear();
    reading.run({ puzzle: puzzle.name, text, scheme }, ({ coloured_by, ...entered }) =>
      page.enter({ ...entered, hold: coloured_by ?? entered.hold }),
    );
  }

  function scramble() {
    reading.clear();
    scrambling.run({ puzzle: puzzle.name, scheme }, page.enter);
  }
</script>

<div class="stack welcome">
  <Title text={words().welcome(puzzle)} />
  <p class="soft">{words().welcomeNote(puzzle)}</p>
</div>

<div class="stack ways">
  <Chooser chosen={puzzle} onchoose={page.choosePuzzle} />
  {#if hasCornerPhotos(puzzle)}
    <Way icon="scan" words={ways.camera} onclick={() => page.showCube("camera")} />
  {/if}
  {#if puzzle.has_photos}
    <Way icon="camera" words={ways.photos} onclick={() => page.showCube("photos")} />
  {/if}
  {#if isPainting(present)}
    <Way icon="paint" words={ways.paintOn} onclick={() => page.go("check")} />
  {:else}
    <Way icon="paint" words={ways.paint} onclick={() => page.startPainting(scheme)} />
  {/if}
  <Way
    icon="paste"
    words={ways.paste}
    isOpen={isPasting}
    onclick={() => page.showPaste(!isPasting)}
  />
  {#if isPasting}
    <Typed
      label={words().pasteLabel(puzzle)}
      example={puzzle.example}
      action={words().useThis}
      text={pasted}
      focused
      ontype={page.paste}
      onsubmit={read}
    />
    <Status task={reading} doing={words().opening} />
  {/if}
  <Way icon="dice" words={ways.random} onclick={scramble} />
  <Status task={scrambling} />
  {#if usesSavedScheme(puzzle)}<Scheme {puzzle} centres={scheme} />{/if}
  {#if !isUntouched(present)}
    <button class="button large primary" onclick={() => page.go("check")}>
      {words().goOn(puzzle)}<Icon name="next" />
    </button>
  {/if}
</div>

<style>
  @media (min-width: 821px) {
    .welcome :global(h1) {
      font-size: 1.8rem;
    }
  }
</style>
