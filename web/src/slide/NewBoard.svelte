<!-- A new board: a random one of some size, or one that is typed in. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import type { Board } from "../transport/protocol";
  import type { Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Typed from "../ui/Typed.svelte";

  interface Props {
    sizes: string[];
    board?: Board;
    making: Task<"tiles/scramble"> | Task<"tree/generate">;
    typing: Task<"tiles/read"> | Task<"tree/read">;
    label: string;
    example: string;
    onmake: (size: string) => void;
    ontype: (text: string) => void;
    children?: Snippet;
  }
  let { sizes, board, making, typing, label, example, onmake, ontype, children }: Props = $props();

  const size = $derived(board ? `${board.width}x${board.cells.length / board.width}` : sizes[0]);
</script>

<div class="stack">
  <div class="row">
    <select aria-label={words().size} bind:value={() => size, onmake}>
      {#each new Set([...sizes, size]) as each}<option value={each}>
          {each.replace("x", " × ")}
        </option>{/each}
    </select>
    {@render children?.()}
    <button class="button grow" onclick={() => onmake(size)}>
      <Icon name="dice" />{words().shuffle}
    </button>
  </div>
  <Status task={making} doing={words().opening} />
  <details>
    <summary>{words().typeBoard}</summary>
    <div class="stack">
      <Typed {label} {example} action={words().useThis} onsubmit={ontype} />
      <Status task={typing} doing={words().opening} />
    </div>
  </details>
</div>

<style>
  div:has(> .row) {
    order: 2;
    margin-top: auto;
    padding-top: 16px;
    border-top: 1px solid var(--line);
  }
</style>
