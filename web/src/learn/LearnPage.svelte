<script lang="ts">
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { playback as makePlayback } from "../cube/playback.svelte";
  import { CUBE } from "../cube/puzzles";
  import { goBack } from "../state/address.svelte";
  import { LESSONS } from "../state/links";
  import { pages } from "../state/pages";
  import { say, settings, words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Undo from "../ui/Undo.svelte";
  import Idea from "./Idea.svelte";
  import Lessons from "./Lessons.svelte";
  import OwnCube from "./OwnCube.svelte";
  import { practice as makePractice } from "./hints.svelte";
  import Practice from "./Practice.svelte";
  import Sheet from "./Sheet.svelte";
  import { newSeed } from "./state";

  const page = pages.learn;
  const { screen, hand, example, seed, on, step, playing, present, past } = $derived(page.state);
  const key = $derived(page.state.lesson);
  const scheme = $derived(present.hold || settings().scheme);
  const learner = $derived({ scheme, left_handed: hand === "left" });
  const isPractice = $derived(screen === "practice");
  const isAskingForCube = $derived(screen === "lost" || screen === "real");

  const reading = query("learn/lessons", () => learner);
  const course = $derived(reading.reply);
  const lesson = $derived(course?.lessons[LESSONS.indexOf(key)]);

  const caseOf = (seed: number) => ({ lesson: key, seed, ...learner });
  const drawing = query("learn/example", () =>
    isPractice && !present.cube ? caseOf(seed) : undefined,
  );
  const showing = query("learn/example", () =>
    screen === "example" ? caseOf(example) : undefined,
  );
  const mixing = query("learn/setup", () =>
    screen === "setup" ? { lesson: key, seed, scheme } : undefined,
  );
  const [shown, mixed] = [showing, mixing].map((task) =>
    makePlayback(
      task,
      () => CUBE,
      () => step,
    ),
  );
  const playback = $derived(screen === "setup" ? mixed : shown);

  const cube = $derived(isPractice ? present.cube || drawing.reply?.case : undefined);
  const practice = makePractice(() => cube);
  const { hint } = $derived(practice);

  const marks = $derived.by(() => {
    if (hint) return hint.step;
    return screen === "lessons" || isAskingForCube ? undefined : lesson && { shown: lesson.shown };
  });
  const title = $derived.by(() => {
    if (isAskingForCube) return words().yourCube;
    if (screen === "lessons" || !lesson) return words().learnTitle;
    return `${LESSONS.indexOf(key) + 1}. ${say(lesson.name)}`;
  });

  const turn = (cube: string) => page.turn({ cube, hold: scheme });
  const backTo = (screen: string) => () => goBack(() => page.go(screen));
  const PARENTS: Record<string, string> = { practice: "idea", real: "practice" };
</script>

{#if screen === "sheet"}
  <Sheet {learner} onback={backTo("lessons")} />
{:else}
  <CubeScreen
    cube={cube ?? course?.solved ?? CUBE.solved}
    screen={`${screen} ${key} ${seed} ${hint?.part}`}
    {playback}
    {marks}
    arrow={hint?.move ? CUBE.moves[hint.move] : undefined}
    canShowAll={isPractice && on === "own"}
    isFromBelow={screen === "idea" && !!lesson?.is_underneath}
    onturn={cube && on === "screen" ? turn : undefined}
    room={["practice", "example", "setup"].includes(screen) ? "reading" : "small"}
  >
    {#snippet tools()}
      {#if isPractice}<Undo {past} onundo={page.undo} />{/if}
    {/snippet}

    {#if screen === "example"}
      <Follow
        {playback}
        {playing}
        name={words().example}
        ending={words().stageDone}
        onstep={page.stepTo}
        onback={backTo("idea")}
      >
        <div class="row">
          <button class="button" onclick={() => page.practise(newSeed())}>
            {words().practise}
          </button>
          <button class="button" onclick={() => page.showExample(newSeed())}>
            {words().anotherExample}
          </button>
        </div>
      </Follow>
    {:else if screen === "setup"}
      <Follow
        {playback}
        {playing}
        name={words().setUpCase[0]}
        ending={words().caseIsSetUp}
        advice={words().startFinished}
        onstep={page.stepTo}
        onback={backTo("idea")}
      >
        <button class="button" onclick={() => page.go("practice")}>{words().practise}</button>
      </Follow>
    {:else}
      {#key screen}
        <Title
          text={title}
          onback={screen === "lessons" ? undefined : backTo(PARENTS[screen] ?? "lessons")}
        >
          {#if !isAskingForCube}
            <button class="button small" onclick={() => page.go("lost")}>{words().lost}</button>
          {/if}
        </Title>
      {/key}
      {#if isAskingForCube}
        <OwnCube offersCase={screen === "real"} />
      {:else if !course || !lesson || (isPractice && !cube)}
        <Status task={course ? drawing : reading} doing={words().opening} oncancel={false} />
      {:else if cube}
        <Practice {course} {lesson} {cube} {practice} onturn={turn} />
      {:else if screen === "idea"}
        <Idea {course} {lesson} />
      {:else}
        <Lessons {course} />
      {/if}
    {/if}
  </CubeScreen>
{/if}
