<!-- A case to solve, on the screen or on a real cube, with hints that show one part at a time. -->
<script lang="ts">
  import Hold from "../cube/Hold.svelte";
  import { CUBE, frontOf, moved } from "../cube/puzzles";
  import { LESSONS } from "../state/links";
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import type { Course, Lesson } from "../transport/protocol";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Picture from "./Picture.svelte";
  import type { Practice } from "./hints.svelte";
  import Sequence from "./Sequence.svelte";
  import { newSeed } from "./state";

  interface Props {
    course: Course;
    lesson: Lesson;
    cube: string;
    practice: Practice;
    onturn: (cube: string) => void;
  }
  let { course, lesson, cube, practice, onturn }: Props = $props();

  const page = pages.learn;
  const { on } = $derived(page.state);
  const { hint, isDone, position, asked } = $derived(practice);
  const isKnown = $derived(isDone && on === "own");
  const following = $derived(
    isKnown ? position.reply!.lesson : LESSONS[LESSONS.indexOf(lesson.key) + 1],
  );

  const make = (move: string) => onturn(moved(CUBE, cube, move));
  const another = () => page.newCase(newSeed(), on === "cube" ? "cube" : "screen");
  const goOn = (next: string) => (isKnown ? page.carryOn(next) : page.openLesson(next));

  function help() {
    if (hint?.move) make(hint.move);
    else if (hint && hint.part !== "see") page.revealMore();
    else page.askForHint(cube);
  }
</script>

<div class={["box", { isDone }]} aria-live="polite">
  {#if isDone}
    <p class="main">{following ? words().stageDone : words().solved}</p>
  {:else if !hint}
    {#if on === "own" && !page.state.past.length}<h2>{words().cubeIsHere}</h2>{/if}
    <p>{say(lesson.aim)}</p>
    {#if on === "screen"}
      <p class="small soft">{words().turnItHere}</p>
    {:else}
      <Hold puzzle={CUBE} {cube} facing={frontOf(CUBE)} />
    {/if}
  {:else if hint.part === "do"}
    {#if hint.step.name.en}<h2>{words().doSequence(say(hint.step.name))}</h2>{/if}
    <Sequence moves={hint.step.sequence} signs={course.signs} made={hint.made} />
  {:else}
    <h2 class="soft">{words().ruleParts[hint.part]}</h2>
    <p class={{ small: hint.move }}>{say(hint.step[hint.part])}</p>
  {/if}
  {#if hint?.move}
    {const move = $derived(CUBE.moves[hint.move])}
    <p>
      <span class="main">{words().turn(move, CUBE)}</span>
      <span class="small soft amount">{words().amount(move, CUBE)}</span>
    </p>
  {/if}
  {#if hint?.part === "do" && hint.step.warning.en}
    <p class="small warning">{say(hint.step.warning)}</p>
  {/if}
</div>

{#if !isDone}
  <button class="button large primary" disabled={!!position.failure} onclick={help}>
    {#if hint?.move}{words().next}<Icon name="next" />{:else}<Icon name="bulb" />{words().hint}{/if}
  </button>
{:else if following}
  <button class="button large primary" onclick={() => goOn(following)}>
    {words().nextStage}<Icon name="next" />
  </button>
{:else}
  <button class="button large primary" onclick={() => page.go("sheet")}>{words().sheet}</button>
{/if}

<Status task={position.failure ? position : asked} oncancel={false} scrolls={false} />
{#if hint?.isBehind}<Notice tone="warn">{words().cameApart}</Notice>{/if}

{#if on === "screen"}
  <div class="pad" role="group" aria-label={words().turnButtons}>
    {#each course.pad as move}
      {const label = $derived(words().turn(CUBE.moves[move], CUBE))}
      <button class="button icon" title={label} onclick={() => make(move)}>
        <Picture svg={course.signs[move]} size={32} {label} />
      </button>
    {/each}
  </div>
{:else if !isDone}
  <p class="small soft">{words().hintsFollowScreen}</p>
{/if}

<div class="row spread">
  <button class="button" onclick={() => page.go("idea")}>{words().rules}</button>
  {#if on !== "own"}<button class="button" onclick={another}>{words().newCase}</button>{/if}
  {#if on === "screen"}
    <button class="button" onclick={() => page.go("real")}>{words().onRealCube}</button>
  {:else}
    <button class="button" onclick={() => page.newCase(newSeed(), "screen")}>
      {words().onScreen}
    </button>
  {/if}
  {#if following && !isDone}
    <button class="button" onclick={() => goOn(following)}>{words().nextStage}</button>
  {/if}
</div>

<style>
  /* It is as tall as its longest words, so that the button stays under the thumb. */
  .box {
    display: flex;
    flex-direction: column;
    gap: 4px;
    justify-content: center;
    min-height: 168px;
    padding: 8px 12px;
    border-radius: 18px;
    background: var(--tint);
    line-height: 1.3;
  }
  .isDone {
    background: var(--good-tint);
  }
  .main {
    font-size: 1.1rem;
    font-weight: 800;
  }
  .amount {
    white-space: nowrap;
  }
  .warning {
    color: var(--warn);
    font-weight: 700;
  }
  .pad {
    display: grid;
    grid-template-columns: repeat(6, 1fr);
    gap: 4px;
  }
  .pad .button {
    min-width: 0;
  }
</style>
