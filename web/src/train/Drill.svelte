<!-- The scramble, the timer and the latest attempts. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { solvedIn } from "../cube/colours";
  import Hold from "../cube/Hold.svelte";
  import { CUBE, frontOf } from "../cube/puzzles";
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command, type Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import type { Attempt } from "./attempts";
  import Latest from "./Latest.svelte";
  import { log } from "./log.svelte";
  import { nextCase } from "./schedule";
  import Timer from "./Timer.svelte";

  interface Props {
    describing: Task<"train/describe">;
    reading: Task<"train/case">;
    chosen: string[];
    length: number;
    attempts: Attempt[];
    nextHold: () => string;
    onback: () => void;
  }
  let { describing, reading, chosen, length, attempts, nextHold, onback }: Props = $props();

  const page = pages.train;
  const { drill, current, showsCase } = $derived(page.state);
  const text = $derived(words().train);
  const described = $derived(describing.reply);
  const hasNoCase = $derived(!!described?.cases.length && !chosen.length);
  /** A goal's lengths are drills apart. */
  const alike = $derived(
    described?.longest ? attempts.filter((each) => each.case === `${length}`) : attempts,
  );

  const wanted = $derived(described && !hasNoCase && !current && `${drill} ${length} ${chosen}`);
  const drawing = command("train/scramble", () => wanted);
  $effect(() => {
    if (wanted) untrack(draw);
  });

  function draw() {
    const cases = chosen.length ? [nextCase(chosen, attempts)] : [];
    drawing.run({ drill, cases, length }, ({ scramble }) =>
      page.setScramble({ scramble, hold: nextHold() }),
    );
  }

  const isReady = $derived(!!(current && described && reading.reply));

  /** With no time, the user gave up. */
  function record(ms: number | null) {
    if (!isReady) return;
    const name = described!.longest ? `${length}` : reading.reply!.case;
    log.add({ drill, case: name, ...current!, ms, missed: ms === null });
    page.setScramble();
  }

  function reveal() {
    const shown = current!;
    record(null);
    page.answer(shown);
  }
</script>

<Title text={text.drills[drill] ?? drill} {onback}>
  <span class="small soft">
    {#if described?.longest}{words().moves(length)}
    {:else if described?.cases.length}{text.chosen(chosen.length, described.cases.length)}{/if}
  </span>
</Title>

<div class="scramble">
  {#if current}
    <div class="row small">
      <span class="soft">{words().scrambleWith}</span>
      <Hold puzzle={CUBE} cube={solvedIn(CUBE, current.hold)} facing={frontOf(CUBE)} />
    </div>
    <p class="moves">{current.scramble}</p>
  {:else if hasNoCase}
    <Notice tone="warn">{text.noCase}</Notice>
  {/if}
  <Status task={describing} doing={words().opening} oncancel={false} scrolls={false} />
  <Status task={drawing} doing={text.drawing} resumable scrolls={false} />
  {#if reading.failure}<Status task={reading} />{/if}
</div>

<Timer disabled={!isReady} last={alike.at(-1)?.ms ?? 0} onstop={record} />

<div class="row">
  <button class="button grow" disabled={!isReady} onclick={reveal}>
    <Icon name="bulb" />{text.reveal}
  </button>
  <button class="button" aria-disabled={!current} onclick={() => page.setScramble()}>
    {text.skip}<Icon name="next" />
  </button>
</div>
<button
  class="button quiet small"
  aria-pressed={showsCase}
  onclick={() => page.showCase(!showsCase)}
>
  {text.showCase}
</button>

{#if log.hasUnsaved}<Notice tone="warn">{text.unsaved}</Notice>{/if}
<Latest attempts={alike} hasCases={!!described?.cases.length} onanswer={page.answer} />

<style>
  /* As tall as a scramble, so that the timer stays under the thumb while the next is drawn. */
  .scramble {
    display: grid;
    gap: 6px;
    align-content: start;
    min-height: 120px;
  }
  .moves {
    font-size: 1.3rem;
    line-height: 1.4;
  }
  @media (max-width: 820px) {
    .moves {
      font-size: 1.15rem;
    }
  }
</style>
