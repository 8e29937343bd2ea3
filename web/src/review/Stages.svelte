<!-- A review: each stage with its better ways, and then the changes that would save most. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Menu from "../ui/Menu.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Solves from "./Solves.svelte";
  import Stage from "./Stage.svelte";

  let { reviewing, onback }: { reviewing: Task<"review/review">; onback: () => void } = $props();

  const page = pages.review;
  const texts = $derived(words().review);
  const found = $derived(reviewing.reply);
  const slowest = $derived(Math.max(0, ...(found?.stages.map((it) => it.seconds ?? 0) ?? [])));

  function play(stage: number, moves: string | null) {
    const way = found!.stages[stage].better.findIndex((each) => each.moves === moves);
    page.play(stage + 1, way + 1);
  }
</script>

<Title text={texts.stagesTitle} {onback}>
  <Menu
    label={texts.method}
    value={page.state.method}
    options={Object.entries(texts.methods)}
    onchoose={page.setMethod}
  />
</Title>
<Solves />
<Status task={reviewing} doing={texts.reviewing} resumable />

{#if found}
  <Notice tone={found.solves ? "good" : "warn"}>
    <p>{say(found.note)}</p>
    <button class="button" onclick={() => page.play(0, 0)}>
      <Icon name="play" />{texts.playAll}
    </button>
  </Notice>
  <ol class="stages" aria-label={texts.stagesTitle}>
    {#each found.stages as stage, at}
      <Stage
        {stage}
        {slowest}
        played={page.state.stage === at + 1 ? page.state.way : undefined}
        onplay={(way) => page.play(at + 1, way)}
      />
    {/each}
  </ol>
  {#if found.advice.length}
    <section class="stack advice">
      <h2>{texts.advice}</h2>
      <ol class="stack" aria-label={texts.advice}>
        {#each found.advice as { message, stage, moves }, at}
          <li>
            <button class="card-choice" onclick={() => play(stage, moves)}>
              <b>{at + 1}</b><span class="grow">{say(message)}</span><Icon name="play" />
            </button>
          </li>
        {/each}
      </ol>
    </section>
  {:else if found.solves}
    <Notice tone="plain">{texts.noAdvice}</Notice>
  {/if}
  <p class="small soft">{texts.metric}</p>
{/if}

<style>
  .stages {
    display: grid;
    gap: 18px;
  }
  .advice {
    padding: 12px;
    border-radius: 18px;
    background: var(--tint);
  }
  .advice button {
    display: flex;
    gap: 12px;
    align-items: center;
    width: 100%;
    padding: 10px 14px;
    background: var(--card);
  }
  .advice b,
  .advice :global(svg) {
    color: var(--accent);
  }
</style>
