<script lang="ts">
  import { BLANK } from "../cube/colours";
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { playback as makePlayback } from "../cube/playback.svelte";
  import Padlock from "../cube/Padlock.svelte";
  import { CUBE } from "../cube/puzzles";
  import { goBack } from "../state/address.svelte";
  import { isStickers } from "../state/links";
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import { coarsePointer } from "../ui/pointer";
  import Undo from "../ui/Undo.svelte";
  import Answers from "./Answers.svelte";
  import Ask from "./Ask.svelte";
  import { withStrokes } from "./state";

  const page = pages.finder;
  const { screen, present, past, side, cursor, asked, moves, step, playing } = $derived(page.state);
  const isAsking = $derived(screen === "ask");
  const isLocked = $derived(page.state.isLocked ?? coarsePointer.current);

  const pattern = query("finder/goal", () => {
    const { cube, goal } = present;
    return isAsking && !isStickers(goal) ? { cube, goal } : undefined;
  });
  const goal = $derived(isStickers(present.goal) ? present.goal : pattern.reply?.goal);
  const shown = $derived.by(() => {
    if (!isAsking) return asked.cube;
    return side === "cube"
      ? present.cube
      : withStrokes(goal ?? BLANK.repeat(CUBE.stickers.length), present.strokes);
  });
  /** Stickers can't say EO or DR, so a goal that was painted or turned would lose that part. */
  const isPaintable = $derived(!!goal && !pattern.reply?.orients);
  $effect(() => {
    if (!goal || !present.strokes.length) return;
    if (isPaintable) page.applyStrokes(goal);
    else page.dropStrokes();
  });

  const checking = (side: "cube" | "goal") =>
    query("cube/check", () =>
      isAsking && isStickers(present[side]) ? { cube: present[side] } : undefined,
    );
  const verdicts = { cube: checking("cube"), goal: checking("goal") };
  const wrong = $derived(verdicts[side].reply?.problems.flatMap(({ stickers }) => stickers) ?? []);

  const search = $derived.by(() => {
    const { cube, goal, turns, metric, auf } = asked;
    return { cube, goal, turns, metric, free_auf: auf === "free" };
  });
  const finding = query("finder/find", () =>
    screen === "answers" ? { ...search, max_length: asked.most || null } : undefined,
  );
  const replay = query("finder/replay", () =>
    screen === "follow" ? { ...search, moves } : undefined,
  );
  const playback = makePlayback(
    replay,
    () => CUBE,
    () => step,
  );
  const misses = $derived(replay.reply?.reaches === false);

  const backTo = (screen: string) => () => goBack(() => page.go(screen));
</script>

<CubeScreen
  cube={shown}
  {screen}
  {playback}
  {wrong}
  {cursor}
  onturn={isAsking && !isLocked && (side === "cube" || isPaintable)
    ? (cube) => page.setSide(side, cube)
    : undefined}
  room={screen === "follow" ? "medium" : "small"}
>
  {#snippet tools()}
    {#if isAsking}<Undo {past} onundo={page.undo} /><Padlock {isLocked} onlock={page.lock} />{/if}
  {/snippet}

  {#if isAsking}
    <Ask {shown} {wrong} {pattern} {verdicts} />
  {:else if screen === "answers"}
    <Answers
      {finding}
      turns={asked.turns}
      played={moves}
      onback={backTo("ask")}
      onplay={page.play}
    />
  {:else}
    <Follow
      {playback}
      {playing}
      {misses}
      name={words().algorithm}
      ending={misses ? words().goalMissed : words().goalReached}
      onstep={page.stepTo}
      onback={backTo("answers")}
    />
  {/if}
</CubeScreen>
