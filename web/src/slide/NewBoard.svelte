<!-- A new board: a random one of some size, or one that is typed in. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import Icon from "../ui/Icon.svelte";
  import Menu from "../ui/Menu.svelte";
  import Status from "../ui/Status.svelte";
  import Typed from "../ui/Typed.svelte";
  import type { Game } from "./game.svelte";
  import type { BoardSource } from "./source.svelte";

  interface Props {
    game: Game;
    sizes: string[];
    source: BoardSource;
    label: string;
    example: string;
    children?: Snippet;
  }
  let { game, sizes, source, label, example, children }: Props = $props();

  const { page } = $derived(game);
  const { size, shuffling, reading } = $derived(source);
  const named = (size: string) => size.replace("x", " × ") || "…";
</script>

<div class="stack">
  <div class="row">
    <Menu
      label={words().size}
      value={size}
      options={sizes.map((each) => [each, named(each)])}
      other={named(size)}
      onchoose={source.shuffle}
    />
    <button class="button grow" disabled={!size} onclick={() => source.shuffle(size)}>
      <Icon name="dice" />{words().shuffle}
    </button>
  </div>
  <Status task={shuffling} doing={words().opening} />
  {@render children?.()}
  <details>
    <summary>{words().typeBoard}</summary>
    <div class="stack">
      <Typed
        {label}
        {example}
        action={words().useThis}
        rows={6}
        text={page.state.typed}
        ontype={page.type}
        onsubmit={source.read}
      />
      <Status task={reading} doing={words().opening} />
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
