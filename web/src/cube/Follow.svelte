<!-- One move at a time, in plain words, under its stage. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { say, words } from "../state/settings.svelte";
  import type { Plan } from "../transport/protocol";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Player from "../ui/Player.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Hold from "./Hold.svelte";
  import { STEP_TIME, type Playback } from "./playback.svelte";
  import { isBig } from "./puzzles";
  import Reason from "./Reason.svelte";

  interface Props {
    playback: Playback;
    /** The title, and the sentence that is shown after the last move. */
    name: string;
    ending: string;
    /** Whether the moves miss what they were meant to reach, which `ending` then says. */
    misses?: boolean;
    /** Shown at step 0, with how to hold the cube. */
    advice?: string;
    playing: boolean;
    onstep: (step: number, playing: boolean) => void;
    onback: () => void;
    /** What to do next, offered at the end. */
    children?: Snippet;
  }
  let { playback, name, ending, misses, advice, playing, onstep, onback, children }: Props =
    $props();

  const { puzzle, plan, step, move, rules, rule } = $derived(playback);
  const stage = $derived(
    plan?.stages.find(({ first, count }) => first < step && step <= first + count),
  );
  /** A long solution is followed in several sittings, so it says where to rest. */
  const isLong = $derived(isBig(puzzle));
  /** Not 0 only at the first move of a later stage. */
  const stagesDone = $derived(stage?.first === step - 1 ? plan!.stages.indexOf(stage) : 0);
  const title = $derived(stage ? say(stage.name) : name);
  const groups = (plan: Plan) =>
    plan.stages.length ? plan.stages : [{ name: undefined, first: 0, count: plan.moves.length }];

  let list: HTMLElement | undefined = $state();
  $effect(() => {
    const current = step && list?.querySelector<HTMLElement>("[aria-current=true]");
    if (current) list!.scrollTop = current.offsetTop - list!.clientHeight / 2;
  });
</script>

<Title text={title} {onback}>
  {#if plan}
    <span class="count soft">
      {move ? `${move.length_so_far} / ${plan.length}` : words().moves(plan.length)}
    </span>
  {/if}
</Title>
<Status task={playback.replay} doing={words().opening} oncancel={false} />
{#if misses && (move || !step)}<Notice tone="warn">{ending}</Notice>{/if}

{#if plan}
  {#if plan.stages.length}
    <div class={["notes soft", { rules: rules.length }]}>
      <p class={{ away: step > 0 }}>{words().stagesAhead(plan.stages.length)}</p>
      {#each rules as each}
        <div class={{ away: each !== rule }}>
          <Reason rule={each} left={each === rule ? each.first + each.count - step : Infinity} />
        </div>
      {:else}
        {#each plan.stages as each, at}
          <p class={{ away: each !== stage }}>
            {#if isLong}<b>{words().stageOf(at + 1, plan.stages.length)}</b>{/if}
            {say(each.note)}
          </p>
        {/each}
      {/each}
    </div>
  {/if}
  <div class={["instruction", { done: step > 0 && !move && !misses }]} aria-live="polite">
    {#if move}
      <b class={["badge", { long: move.name.length > 2 }]}>{move.name}</b>
      <div>
        <p>{words().turn(move, puzzle)}</p>
        <span class="small soft">{words().amount(move, puzzle)}</span>
      </div>
    {:else if step}
      <b class="badge"><Icon name={misses ? "warning" : "check"} size={36} /></b>
      <div class="stack">
        <p>{ending}</p>
        {@render children?.()}
      </div>
    {:else}
      <div class="stack">
        <p>{words().holdLikeThis(puzzle)}</p>
        <Hold {puzzle} cube={plan.start} />
      </div>
    {/if}
  </div>
  <Player {step} last={plan.moves.length + 1} {playing} stepTime={STEP_TIME} {onstep} />
  {#if isLong && move && stagesDone}
    <p class="rest small" role="status">{words().restHere(stagesDone)}</p>
  {:else if isLong && !step}
    <p class="small soft">{words().restAnyTime}</p>
  {/if}
  {#if advice && !step}<p class="small soft">{advice}</p>{/if}
  <ol class="list" aria-label={words().allMoves} bind:this={list}>
    {#each groups(plan) as { name, first, count }}
      <li>
        {#if name}<h2 class="small soft">{say(name)}</h2>{/if}
        {#each plan.moves.slice(first, first + count) as each, at}
          {const number = $derived(first + at + 1)}
          <button
            class={{ past: number < step }}
            aria-current={number === step}
            tabindex={at ? -1 : 0}
            onclick={() => onstep(number, false)}
          >
            {each.name}
          </button>{" "}
        {:else}
          <span class="small soft">{words().alreadyDone}</span>
        {/each}
      </li>
    {/each}
  </ol>
{/if}

<style>
  .rest {
    padding: 4px 10px;
    border-radius: 12px;
    background: var(--good-tint);
    color: var(--good);
    font-weight: 750;
    line-height: 1.2;
    text-align: center;
  }
  .count {
    font-weight: 750;
    white-space: nowrap;
  }
  /* The notes lie on top of each other, so that Next stays under the pointer as they change. */
  .notes {
    display: grid;
    margin-top: -4px;
  }
  .rules {
    font-size: 0.9rem;
    line-height: 1.3;
  }
  .notes > * {
    grid-area: 1 / 1;
  }
  .away {
    visibility: hidden;
  }
  .instruction {
    display: flex;
    gap: 16px;
    align-items: center;
    min-height: 132px;
    padding: 12px 16px;
    border-radius: 18px;
    background: var(--tint);
  }
  .instruction p {
    font-size: 1.4rem;
    font-weight: 800;
    line-height: 1.3;
  }
  .instruction :global(.button) {
    line-height: 1.2;
    white-space: normal;
  }
  .badge {
    display: grid;
    flex: none;
    place-content: center;
    width: 80px;
    height: 80px;
    border-radius: 16px;
    background: var(--card);
    color: var(--accent);
    font-size: 2.3rem;
    font-weight: 900;
  }
  .badge.long {
    font-size: 1.7rem;
  }
  .done {
    --sunk: var(--card);
    background: var(--good-tint);
  }
  .done .badge {
    color: var(--good);
  }
  .list {
    position: relative;
    flex: 1 0 90px;
    padding: 12px 4px 0;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
  li + li {
    margin-top: 8px;
  }
  li button {
    min-width: 34px;
    height: 34px;
    padding-inline: 3px;
    border-radius: 10px;
    font-weight: 800;
    white-space: nowrap;
  }
  li button:hover {
    background: var(--sunk);
  }
  .past {
    color: var(--soft);
    font-weight: 500;
  }
  li button[aria-current="true"] {
    background: var(--accent);
    color: var(--on-accent);
  }
  @media (max-width: 820px) {
    /* A phone has room for only the move and Next beside the cube. */
    .notes {
      order: 1;
      margin: 0;
    }
    .notes:not(.rules) .away {
      display: none;
    }
    /* Under the picture, where it is seen and moves no button. */
    .rest {
      position: absolute;
      inset: -20px 6px auto;
      font-size: 0.78rem;
    }
    /* A rule comes straight after Next, and before the slider. */
    .rules ~ :global(div.player) {
      display: contents;
    }
    .rules ~ :global(.player > :last-child) {
      order: 1;
    }
    .instruction {
      gap: 12px;
      min-height: 98px;
      padding: 8px 12px;
    }
    .instruction p {
      font-size: 1.1rem;
    }
    .badge {
      width: 58px;
      height: 58px;
      font-size: 1.7rem;
    }
    .badge.long {
      font-size: 1.2rem;
    }
    .list {
      flex: none;
      order: 2;
    }
  }
</style>
