<script lang="ts">
  import { goBack, showPage } from "../state/address.svelte";
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Undo from "../ui/Undo.svelte";
  import { matchesMethod, replayOf } from "./answers";
  import Camera from "./camera/Camera.svelte";
  import Candidates from "./Candidates.svelte";
  import Check from "./Check.svelte";
  import Compare from "./Compare.svelte";
  import CubeScreen from "./CubeScreen.svelte";
  import Follow from "./Follow.svelte";
  import { playback as makePlayback } from "./playback.svelte";
  import Padlock from "./Padlock.svelte";
  import Photos from "./photos/Photos.svelte";
  import { CUBE, PUZZLES, usesSavedScheme } from "./puzzles";
  import { undoWithScheme } from "./scheme";
  import Start from "./Start.svelte";
  import { isUntouched } from "./state";

  const page = pages.cube;
  const { screen, present, past, cursor, followed, playing } = $derived(page.state);
  const { cube, isLocked } = $derived(present);
  const shown = $derived(screen === "follow" ? followed : present);
  const puzzle = $derived(PUZZLES[shown.puzzle]);

  const verdict = query("cube/check", () =>
    screen === "check" ? { puzzle: puzzle.name, cube } : undefined,
  );
  const replay = query("cube/replay", () => (screen === "follow" ? replayOf(followed) : undefined));
  const playback = makePlayback(
    replay,
    () => puzzle,
    () => followed.step,
  );

  const canChange = $derived(screen === "start" || screen === "check");
  /** A turn would drop the question of which cube is the user's, and so answer it unseen. */
  const canTurn = $derived(canChange && !present.candidates);
  const wrong = $derived(verdict.reply?.problems.flatMap(({ stickers }) => stickers) ?? []);
  const backTo = (screen: string) => () =>
    goBack(() => {
      const returnsToLesson = screen === "start" && page.state.isForLesson;
      page.go(screen);
      if (returnsToLesson) showPage("learn");
    });
  const canRecolour = $derived(!!present.hold && cube === followed.cube && usesSavedScheme(puzzle));
</script>

{#if screen === "photos"}
  <Photos onback={backTo(page.state.photos.isAdjusting ? "photos" : "start")} />
{:else if screen === "camera"}
  <Camera onback={backTo("start")} />
{:else}
  <CubeScreen
    cube={shown.cube}
    {screen}
    {playback}
    {wrong}
    {cursor}
    onturn={canTurn && !isLocked ? page.turn : undefined}
    room={screen === "check" || screen === "compare"
      ? "small"
      : playback.rules.length
        ? "reading"
        : "medium"}
  >
    {#snippet tools()}
      {#if canChange}
        <Undo {past} onundo={undoWithScheme} />
        {#if canTurn && (isLocked || !isUntouched(present))}
          <Padlock {isLocked} onlock={page.lock} />
        {/if}
      {/if}
      {#if screen === "start"}
        <IconButton icon="restart" label={words().reset(puzzle)} onclick={() => page.reset()} />
      {:else if screen === "follow" && playback.step}
        <button class="button small restart" onclick={() => page.stepTo(0, false)}>
          {words().fromStart}
        </button>
      {/if}
    {/snippet}

    {#if screen === "start"}
      <Start {puzzle} />
    {:else if screen === "check" && present.candidates}
      <Candidates {puzzle} candidates={present.candidates} onback={backTo("start")} />
    {:else if screen === "check"}
      {#key puzzle}<Check {puzzle} {verdict} {wrong} onback={backTo("start")} />{/key}
    {:else if screen === "compare"}
      {#key cube}<Compare {puzzle} {cube} onback={backTo("check")} />{/key}
    {:else}
      <Follow
        {playback}
        {playing}
        name={matchesMethod(page.state, playback.plan)
          ? words().methods[followed.method]
          : words().solution}
        ending={words().solved}
        advice={canRecolour ? words().otherScheme : undefined}
        onstep={page.stepTo}
        onback={backTo("check")}
      >
        <button class="button" onclick={() => page.startAnother()}>
          {words().another(puzzle)}
        </button>
        {#if playback.rules.length && puzzle === CUBE}
          <button class="button" onclick={() => showPage("learn")}>{words().learnTitle}</button>
        {/if}
      </Follow>
    {/if}
  </CubeScreen>
{/if}

<style>
  /* On a phone its words wrap, to stay clear of the cube. */
  @media (max-width: 820px) {
    .restart {
      max-width: 74px;
      padding: 4px 6px;
      font-size: 0.75rem;
      line-height: 1.2;
      white-space: normal;
    }
  }
</style>
