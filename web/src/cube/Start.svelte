<!-- The choice of puzzle, and the ways to give it. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command } from "../transport/task.svelte";
  import Icon, { type IconName } from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Typed from "../ui/Typed.svelte";
  import Chooser from "./Chooser.svelte";
  import { usesSavedScheme, type Puzzle } from "./puzzles";
  import Scheme from "./Scheme.svelte";
  import { schemeFor } from "./scheme";
  import { isPainting, isUntouched } from "./state";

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

{#snippet way(icon: IconName, [name, note]: string[], onclick: () => void, isOpen = false)}
  <button class="card-choice" aria-current={isOpen} {onclick}>
    <span class="icon"><Icon name={icon} size={26} /></span>
    <span><b>{name}</b><span class="small soft">{note}</span></span>
  </button>
{/snippet}

<div class="stack welcome">
  <Title text={words().welcome(puzzle)} />
  <p class="soft">{words().welcomeNote(puzzle)}</p>
</div>

<div class="stack ways">
  <Chooser chosen={puzzle} onchoose={page.choosePuzzle} />
  {#if puzzle.has_photos}
    {@render way("scan", ways.camera, () => page.showCube("camera"))}
    {@render way("camera", ways.photos, () => page.showCube("photos"))}
  {/if}
  {#if isPainting(present)}
    {@render way("paint", ways.paintOn, () => page.go("check"))}
  {:else}
    {@render way("paint", ways.paint, () => page.startPainting(scheme))}
  {/if}
  {@render way("paste", ways.paste, () => page.showPaste(!isPasting), isPasting)}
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
  {@render way("dice", ways.random, scramble)}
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
  .card-choice {
    display: flex;
    gap: 14px;
    align-items: center;
    padding: 9px calc(var(--gap) * 0.8);
  }
  .icon {
    display: grid;
    flex: none;
    place-content: center;
    width: 48px;
    height: 48px;
    border-radius: 14px;
    background: var(--tint);
    color: var(--accent);
  }
  b {
    display: block;
    font-size: 1.1rem;
    font-weight: 800;
    line-height: 1.3;
  }
</style>
