<!-- The finder's answers, the easiest on the hands first. -->
<script lang="ts">
  import { places } from "../state/address.svelte";
  import { say, words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";

  interface Props {
    finding: Task<"finder/find">;
    onback: () => void;
    onplay: (moves: string) => void;
  }
  let { finding, onback, onplay }: Props = $props();

  const found = $derived(finding.reply);
</script>

<Title text={found ? words().answers(found.count) : words().finderTitle} {onback}>
  <span class="moves soft">⟨{places.finder.turns}⟩</span>
</Title>
<Status
  task={{
    busy: finding.busy,
    progress: finding.progress,
    failure: finding.failure,
    cancel: onback,
  }}
/>

{#if found}
  {#if found.cut_short}<Notice tone="warn">{say(found.cut_short)}</Notice>{/if}
  <p class="small soft">{words().ranked(found.answers.length, found.count)}</p>
  <ol class="stack">
    {#each found.answers as { name, moves, length, ergonomics }}
      <li>
        <button class="card-choice" onclick={() => onplay(moves)}>
          <span class="grow">
            <span class="moves">{name || words().alreadyDone}</span>
            <span class="small soft">{words().moves(length)} · {words().effort(ergonomics)}</span>
          </span>
          <Icon name="play" />
        </button>
      </li>
    {/each}
  </ol>
{/if}

<style>
  button {
    display: flex;
    gap: 12px;
    align-items: center;
    width: 100%;
    padding: 10px 14px;
  }
  button .moves {
    display: block;
    font-size: 1.1rem;
  }
  button :global(svg) {
    color: var(--accent);
  }
</style>
