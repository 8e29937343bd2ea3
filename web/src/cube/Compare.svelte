<!-- One cube's answers side by side. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import { follow } from "./answers";
  import { optionsFor } from "./options";
  import type { Puzzle } from "./puzzles";

  let { puzzle, cube, onback }: { puzzle: Puzzle; cube: string; onback: () => void } = $props();

  /** Searched one at a time, with the slowest last. */
  const methods = untrack(() => puzzle.compared);
  let searched = $state(0);
  const tasks = methods.map((method, at) =>
    query("cube/solve", () =>
      at <= searched ? { puzzle: puzzle.name, cube, method, ...optionsFor(method) } : undefined,
    ),
  );

  $effect(() => {
    if (searched < tasks.length && !tasks[searched].busy) searched++;
  });
</script>

<Title text={words().compareTitle} {onback} />

<ul>
  {#each methods as method, at}
    {const { reply } = $derived(tasks[at])}
    <li class="stack" data-method={method}>
      <div class="row">
        <h2 class="grow">{words().methods[method]}</h2>
        {#if reply}<span class="small soft">{words().moves(reply.plan.length)}</span>{/if}
      </div>
      {#if at > searched}<p class="small soft">{words().phases.waiting}</p>{/if}
      <Status task={tasks[at]} tone="warn" resumable scrolls={false} />
      {#if reply}
        <p class="moves small grow">{reply.moves}</p>
        <button class="button" onclick={() => follow(method, reply)}>
          <Icon name="play" size={18} />{words().follow}
        </button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li :global(.notice svg) {
    display: none;
  }
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(200px, 1fr));
    gap: 10px;
  }
  li {
    min-height: 120px;
    padding: 12px;
    border: 1.5px solid var(--line);
    border-radius: 16px;
  }
</style>
