<!-- How a task stands: its progress with a way to cancel, or why it failed and a way to retry. -->
<script lang="ts">
  import { say, words } from "../state/settings.svelte";
  import type { Progress } from "../transport/protocol";
  import type { Task } from "../transport/task.svelte";
  import Notice from "./Notice.svelte";

  interface Props {
    task: Omit<Task, "request" | "reply">;
    /** What the task is doing, if it isn't searching. */
    doing?: string;
    /** What else Cancel does, or false for no such button. */
    oncancel?: (() => void) | false;
    /** Whether a cancelled task is offered again here, since no other button starts it. */
    resumable?: boolean;
    /** Whether progress and failures scroll into view. */
    scrolls?: boolean;
    /** Whether progress says how short an answer can't be. */
    showsBound?: boolean;
    tone?: "bad" | "warn";
  }
  let {
    task,
    doing,
    oncancel = () => {},
    resumable = false,
    scrolls = true,
    showsBound = true,
    tone = "bad",
  }: Props = $props();

  /** Work that ends sooner shows no progress, which would only flicker. */
  const PROGRESS_DELAY = 250;
  const isBusy = $derived(task.busy);
  let isSlow = $state(false);

  $effect(() => {
    isSlow = false;
    if (!isBusy) return;
    const timer = setTimeout(() => (isSlow = true), PROGRESS_DELAY);
    return () => clearTimeout(timer);
  });

  const progress: Progress = $derived(task.progress ?? { phase: "searching" });
  const { phase, fraction, lower_bound, best } = $derived(progress);
  const reveal = (element: HTMLElement) => element.scrollIntoView({ block: "nearest" });
</script>

{#snippet retry()}
  <button class="button" onclick={task.retry}>{words().tryAgain}</button>
{/snippet}

{#if isBusy && isSlow}
  <div class="working" role="status" {@attach scrolls && reveal}>
    <div class="grow">
      <b>{(phase === "searching" && doing) || words().phases[phase]}</b>
      <p class="small soft">
        {#if best?.length}{words().bestSoFar(best.length)}{/if}
        {#if lower_bound && showsBound}{words().noneShorter(lower_bound)}{/if}
      </p>
      <div class="bar">
        <div class={{ endless: !fraction }} style:width="{100 * (fraction || 0.35)}%"></div>
      </div>
    </div>
    {#if oncancel}
      <button class="button" onclick={() => (task.cancel(), oncancel())}>{words().cancel}</button>
    {/if}
  </div>
{:else if task.failure}
  <div {@attach scrolls && reveal}>
    <Notice {tone}>
      {#each task.failure.problems as { message }}<p class="problem">{say(message)}</p>{/each}
      {#if task.failure.excerpt}<pre>{task.failure.excerpt}</pre>{/if}
      <!-- The same bad input would only get the same answer. -->
      {#if task.failure.status === "limit"}{@render retry()}{/if}
    </Notice>
  </div>
{:else if resumable && task.isCancelled}
  <Notice tone="plain">
    <p>{words().cancelled}</p>
    {@render retry()}
  </Notice>
{/if}

<style>
  .working {
    --sunk: var(--card);
    display: flex;
    gap: 14px;
    align-items: center;
    padding: 11px 14px;
    border-radius: 14px;
    background: var(--tint);
  }
  .bar {
    height: 6px;
    margin-top: 6px;
    overflow: hidden;
    border-radius: 3px;
    background: var(--card);
  }
  .bar div {
    height: 100%;
    border-radius: 3px;
    background: var(--accent);
  }
  .endless {
    translate: 90%;
  }
  /* In steps: with no graphics card, every frame takes time from the search. */
  @media (prefers-reduced-motion: no-preference) {
    .endless {
      animation: sweep 1.3s steps(26) infinite;
    }
  }
  @keyframes sweep {
    from {
      translate: -100%;
    }
    to {
      translate: 290%;
    }
  }
  .problem {
    white-space: pre-line;
  }
  pre {
    max-width: 100%;
    overflow-x: auto;
    font-size: 0.85rem;
  }
</style>
