<script lang="ts">
  import { tick } from "svelte";
  import { solvedIn } from "../cube/colours";
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { playback as makePlayback } from "../cube/playback.svelte";
  import { CUBE } from "../cube/puzzles";
  import Scramble from "../cube/Scramble.svelte";
  import { goBack } from "../state/address.svelte";
  import { pages } from "../state/pages";
  import { say, settings, words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Notice from "../ui/Notice.svelte";
  import Title from "../ui/Title.svelte";
  import Undo from "../ui/Undo.svelte";
  import Sources from "./Sources.svelte";
  import type { Given } from "./state";
  import Table from "./Table.svelte";

  const page = pages.colours;
  const { screen, present, past, followed, playing } = $derived(page.state);
  const { cube, scramble, hold, note } = $derived(present);
  const isFollowing = $derived(screen === "follow");
  const unscrambled = $derived(solvedIn(CUBE, CUBE.schemes[settings().scheme] ?? CUBE.scheme));

  const replay = query("colours/replay", () =>
    isFollowing ? { cube: followed.cube, goal: followed.goal, moves: followed.moves } : undefined,
  );
  const playback = makePlayback(
    replay,
    () => CUBE,
    () => followed.step,
  );
  const misses = $derived(replay.reply?.reaches === false);

  let results = $state<HTMLElement>();

  /** A cube is given from below the table, which may then be out of sight. */
  async function enter(given: Given) {
    page.enter(given);
    await tick();
    results?.scrollIntoView({ block: "nearest" });
  }
</script>

<CubeScreen
  cube={(isFollowing ? followed.cube : cube) || unscrambled}
  {screen}
  {playback}
  room={isFollowing ? "medium" : "small"}
>
  {#snippet tools()}
    {#if !isFollowing}<Undo {past} onundo={page.undo} />{/if}
  {/snippet}

  {#if isFollowing}
    <Follow
      {playback}
      {playing}
      {misses}
      name={words().goals[followed.goal]}
      ending={misses ? words().goalMissed : words().stepDone}
      onstep={page.stepTo}
      onback={() => goBack(() => page.go("table"))}
    />
  {:else}
    <Title text={words().coloursTitle} />
    {#if cube}
      <div class="stack" bind:this={results}>
        <Scramble puzzle={CUBE} {scramble} {hold} />
        {#if note}<Notice tone="warn">{say(note)}</Notice>{/if}
        <Table {cube} played={followed.cube === cube ? followed : undefined} onplay={page.play} />
      </div>
    {:else}
      <p class="soft">{words().coloursNote}</p>
    {/if}
    <Sources onenter={enter} />
  {/if}
</CubeScreen>
