<!-- One cube's answers side by side. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { places } from "../state/address.svelte";
  import { words } from "../state/settings.svelte";
  import type { Answer } from "../transport/protocol";
  import { task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";

  interface Props {
    onback: () => void;
    follow: (method: string, answer: Answer) => void;
  }
  let { onback, follow }: Props = $props();

  const METHODS = ["two-phase", "ruf", "roux", "cfop"];
  const tasks = Object.fromEntries(METHODS.map((method) => [method, task("cube/solve")]));

  // One at a time, and last the one that may take long.
  onMount(() => {
    let isOpen = true;
    (async () => {
      for (const method of ["two-phase", "roux", "cfop", "ruf"]) {
        if (isOpen) await tasks[method].run({ cube: places.cube.cube, method });
      }
    })();
    return () => (isOpen = false);
  });
</script>

<Title text={words().compareTitle} {onback} />

<ul>
  {#each METHODS as method}
    {const { reply } = $derived(tasks[method])}
    <li class="stack" data-method={method}>
      <div class="row">
        <h2 class="grow">{words().methods[method]}</h2>
        {#if reply}<span class="small soft">{words().moves(reply.plan.moves.length)}</span>{/if}
      </div>
      <Status task={tasks[method]} tone="warn" />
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
