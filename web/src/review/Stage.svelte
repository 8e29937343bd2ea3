<!-- One stage of a review: the user's moves with their pauses, and the better ways. -->
<script lang="ts">
  import { say, words } from "../state/settings.svelte";
  import type { ReviewedStage } from "../transport/reviews";
  import { returnTo } from "../ui/focus";
  import Icon from "../ui/Icon.svelte";

  interface Props {
    stage: ReviewedStage;
    /** The seconds of the slowest stage, whose bar is full. */
    slowest: number;
    /** The way that was played last, if it is of this stage. The user's own is 0. */
    played?: number;
    onplay: (way: number) => void;
  }
  let { stage, slowest, played, onplay }: Props = $props();

  const texts = $derived(words().review);
  const paused = $derived(stage.pauses.reduce((sum, { seconds }) => sum + seconds, 0));
</script>

<li>
  <div class="row">
    <h2>{say(stage.name)}</h2>
    {#if stage.case}<span class="case small">{stage.case}</span>{/if}
    {#if stage.seconds}<span class="grow time small soft">
        {texts.seconds(stage.seconds, 2)}
      </span>{/if}
  </div>
  {#if stage.seconds}
    <div class="bar" aria-hidden="true">
      <div class="paused" style:width="{(100 * paused) / slowest}%"></div>
      <div style:width="{(100 * (stage.seconds - paused)) / slowest}%"></div>
    </div>
  {/if}
  {#if say(stage.note)}<p class="small soft">{say(stage.note)}</p>{/if}
  {#each stage.moves ? [stage, ...stage.better] : [] as way, at}
    <button
      class="card-choice"
      aria-current={at === played}
      onclick={() => onplay(at)}
      {@attach at === played && returnTo}
    >
      <span class="grow">
        <span class="small soft">
          <b class={{ better: at }}>{at ? texts.kind(way.length < stage.length) : texts.yours}</b>
          · {words().moves(way.length)} · {words().effort(way.ergonomics)}
        </span>
        <span class="moves">
          {#each way.moves.split(" ") as move, number}
            {const pause = $derived(!at && stage.pauses.find(({ before }) => before === number))}
            {#if pause}<mark class="small">{texts.pause(pause.seconds)}</mark>{/if}
            {move}{" "}
          {/each}
        </span>
        {#if at && say(way.note)}<span class="small soft">{say(way.note)}</span>{/if}
      </span>
      <Icon name="play" />
    </button>
  {/each}
</li>

<style>
  li {
    display: grid;
    gap: 6px;
  }
  .case,
  mark {
    padding: 1px 8px;
    border-radius: 8px;
    background: var(--tint);
    color: var(--accent);
    font-weight: 750;
  }
  mark {
    background: var(--warn-tint);
    color: var(--warn);
    white-space: nowrap;
    word-spacing: normal;
  }
  .time {
    text-align: end;
  }
  .bar {
    display: flex;
    height: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--sunk);
  }
  .bar div {
    background: var(--accent);
  }
  .bar .paused {
    background: var(--warn);
  }
  button {
    display: flex;
    gap: 12px;
    align-items: center;
    padding: 6px 14px;
  }
  .moves {
    display: block;
  }
  .better {
    color: var(--good);
  }
  button :global(svg) {
    color: var(--accent);
  }
</style>
