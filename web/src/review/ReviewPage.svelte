<script lang="ts">
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { optionsFor } from "../cube/options";
  import { playback as makePlayback } from "../cube/playback.svelte";
  import { CUBE } from "../cube/puzzles";
  import { goBack } from "../state/address.svelte";
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Ask from "./Ask.svelte";
  import Stages from "./Stages.svelte";

  const page = pages.review;
  const { screen, asked, method, step, playing } = $derived(page.state);
  const texts = $derived(words().review);

  const reviewing = query("review/review", () =>
    screen === "ask"
      ? undefined
      : {
          ...asked,
          method,
          cfop_algs: optionsFor("cfop").algs,
          roux_algs: optionsFor("roux").algs,
        },
  );
  const found = $derived(reviewing.reply);
  // A link may name a stage or a way that this review lacks. The whole, or the user's own, is played.
  const stage = $derived(found?.stages[page.state.stage - 1]);
  const way = $derived(stage?.better[page.state.way - 1]);

  const replay = query("cube/replay", () => {
    if (screen !== "follow" || !found) return;
    const { cube } = stage ?? found.stages[0];
    const { moves } = way ?? stage ?? found;
    return { cube, moves, stages: stage ? "" : found.packed, solves: false };
  });
  const playback = makePlayback(
    replay,
    () => CUBE,
    () => step,
  );
  const misses = $derived(stage ? !stage.finished : !found?.solves);
  const ending = $derived(
    (stage ? texts.stageEndings : texts.endings)[misses ? "missed" : "reached"],
  );
  const shown = $derived(((screen === "follow" && stage) || found?.stages[0])?.cube ?? CUBE.solved);

  const backTo = (screen: string) => () => goBack(() => page.go(screen));
</script>

<CubeScreen cube={shown} {screen} {playback} room={screen === "follow" ? "medium" : "small"}>
  {#snippet tools()}{/snippet}

  {#if screen === "ask"}
    <Ask />
  {:else if screen === "stages"}
    <Stages {reviewing} onback={backTo("ask")} />
  {:else if found}
    {#if stage?.better.length}
      <div class="ways" role="group" aria-label={texts.whichMoves}>
        {#each [stage, ...stage.better] as each, at}
          <button
            class="button grow"
            aria-pressed={each === (way ?? stage)}
            onclick={() => page.play(page.state.stage, at)}
          >
            <span class="small">{at ? texts.kind(each.length < stage.length) : texts.yours}</span>
            <span class="small soft">{words().moves(each.length)}</span>
          </button>
        {/each}
      </div>
    {/if}
    <Follow
      {playback}
      {playing}
      {misses}
      {ending}
      name={stage ? say(stage.name) : texts.wholeSolve}
      advice={stage && say((way ?? stage).note)}
      onstep={page.stepTo}
      onback={backTo("stages")}
    />
  {:else}
    <Title text={texts.title} onback={backTo("stages")} />
    <Status task={reviewing} doing={texts.reviewing} resumable />
  {/if}
</CubeScreen>

<style>
  .ways {
    display: flex;
    gap: 4px;
  }
  .ways button {
    flex-direction: column;
    gap: 0;
    padding: 2px 0;
    line-height: 1.2;
  }
</style>
