<!-- The net, checked as it changes. -->
<script lang="ts">
  import { untrack } from "svelte";
  import GoOn from "../learn/GoOn.svelte";
  import { pages } from "../state/pages";
  import { say, settings, words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Notice from "../ui/Notice.svelte";
  import { coarsePointer } from "../ui/pointer";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import { BLANK, centresOf, isScheme } from "./colours";
  import Methods from "./Methods.svelte";
  import Painter from "./Painter.svelte";
  import { CUBE, isBig, usesSavedScheme, type Puzzle } from "./puzzles";
  import Scheme from "./Scheme.svelte";
  import { confirmLegal, schemeFor } from "./scheme";
  import Scramble from "./Scramble.svelte";
  import { isPainting } from "./state";
  import Verdict from "./Verdict.svelte";

  interface Props {
    puzzle: Puzzle;
    verdict: Task<"cube/check">;
    wrong: number[];
    onback: () => void;
  }
  let { puzzle, verdict, wrong, onback }: Props = $props();

  const page = pages.cube;
  const { present, cursor } = $derived(page.state);
  const { cube, scramble, hold, doubtful, note, meant } = $derived(present);
  const centres = $derived(centresOf(puzzle, cube));
  const blanks = $derived(cube.split(BLANK).length - 1);
  const isLegal = $derived(verdict.reply?.blank === 0 && !verdict.reply.problems.length);
  // If the check itself failed, Solve still says what is wrong with a cube.
  const canSolve = $derived(verdict.failure ? !blanks : isLegal && !verdict.reply?.solved);
  let highlighted = $state<number[]>();
  let height = $state(0);

  let outcome: HTMLElement;

  $effect(() => {
    if (isLegal && verdict.reply?.cube === cube) untrack(confirmLegal);
  });

  // On a phone the verdict and Solve are below the net, so the last sticker scrolls to them.
  let hadBlanks = false;
  $effect(() => {
    if (blanks) hadBlanks = true;
    else if (hadBlanks && !verdict.busy) {
      hadBlanks = false;
      if (coarsePointer.current && cursor === undefined) outcome.scrollIntoView();
    }
  });

  /** The reason for the stickers that are framed: the last rule broken is the most particular. */
  const mainReason = $derived(reasons(wrong.at(-1) ?? -1).at(-1));

  function reasons(sticker: number) {
    const problems = verdict.reply?.problems.filter(({ stickers }) => stickers.includes(sticker));
    return problems?.map(({ message }) => say(message)) ?? [];
  }
</script>

<!-- A paste or photos may have changed the size, and many layers are hard to count. -->
<Title
  text={blanks ? words().paintTitle(puzzle) : words().checkTitle(puzzle, isBig(puzzle))}
  {onback}
>
  {#if isPainting(present) && (blanks || !verdict.busy)}
    <IconButton
      icon="restart"
      label={words().startOver}
      onclick={() => page.startPainting(isScheme(puzzle, centres) ? centres : schemeFor(puzzle))}
    />
  {/if}
</Title>

{#if page.state.isForLesson && puzzle !== CUBE}
  <Notice tone="warn">{words().noLessonsFor(puzzle.name)}</Notice>
{/if}

<Scramble {puzzle} {scramble} {hold} />

<div class="net-room" style:--rest={scramble ? "485px" : "480px"}>
  <Painter
    {puzzle}
    {cube}
    wrong={(verdict.reply && highlighted) ?? wrong}
    {doubtful}
    reason={(sticker) => reasons(sticker).join("\n")}
    {cursor}
    onpaint={page.paint}
    oncursor={page.moveCursor}
  >
    {#snippet below(isInNet)}
      <!-- A big cube's reasons are too long for the net's corner. -->
      {#if isInNet && mainReason && !isBig(puzzle)}
        <p class="reason">{mainReason}</p>
      {:else if isInNet}
        <p class="small soft">{words().pressSticker}</p>
      {/if}
    {/snippet}
  </Painter>
</div>

{#if hold && usesSavedScheme(puzzle)}
  <Scheme
    {puzzle}
    centres={puzzle.schemes[settings().scheme] === hold ? settings().scheme : hold}
  />
{:else if blanks && isScheme(puzzle, centres)}
  <Scheme {puzzle} {centres} />
{/if}

<!-- It keeps its height between replies, or a phone's page would scroll under the thumb. -->
<div
  class="stack outcome"
  bind:this={outcome}
  bind:clientHeight={height}
  style:min-height="{verdict.busy ? height : 0}px"
>
  {#if blanks}<Notice tone="plain">{words().toPaint(blanks, puzzle)}</Notice>{/if}
  <Status task={verdict} doing={words().checking} oncancel={false} scrolls={!blanks} />
  {#if note && !meant}<Notice tone="warn">{say(note)}</Notice>{/if}
  {#if verdict.reply}
    <!-- Faces pasted in another order break many rules, and a list of those would only mislead. -->
    <Verdict
      {puzzle}
      verdict={note && meant
        ? { ...verdict.reply, problems: [{ message: note, stickers: [] }], corrections: [meant] }
        : verdict.reply}
      doubts={doubtful.length}
      isQuiet={!!scramble}
      bind:highlighted
      oncorrect={({ cube, stickers }) => page.correct(cube, stickers)}
    />
  {/if}
</div>

{#if page.state.isForLesson && puzzle === CUBE && (isLegal || canSolve)}
  <GoOn {cube} />
{:else if canSolve}
  <Methods {puzzle} />
{/if}

<style>
  .outcome {
    scroll-margin-top: 12px;
  }
  .reason {
    color: var(--bad);
    font-size: min(0.875rem, 3.7cqw);
    font-weight: 750;
    line-height: 1.25;
  }
</style>
