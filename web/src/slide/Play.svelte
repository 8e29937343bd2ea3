<!-- What the two sliding puzzles share: the board, Hint, Solve and the player. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { settings, words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Player from "../ui/Player.svelte";
  import Screen from "../ui/Screen.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Board from "./Board.svelte";
  import type { Game } from "./game.svelte";

  interface Props {
    game: Game;
    title: string;
    note: string;
    opened: Task<"tiles/read"> | Task<"tree/read">;
    /** Milliseconds for a move, when playing at the usual speed. */
    beat: number;
    canSolve: boolean;
    /** Names and values, beside the count of moves. */
    figures: [string, string][];
    face: Snippet<[tile: number, cell: number]>;
    children: Snippet;
  }
  let {
    game = $bindable(),
    title,
    note,
    opened,
    beat,
    canSolve,
    figures,
    face,
    children,
  }: Props = $props();

  let playing = $state(false);
  const pace = $derived(Math.min(140, playing ? beat / settings().speed : Infinity));
  const isIdle = $derived(canSolve && !game.solving.busy && !playing);
</script>

<Screen room="square" tip={words().slideTip}>
  {#snippet stage()}
    {#if game.board}
      {#key game.board}
        <Board {game} board={game.board} {pace} {face} ontouch={() => (playing = false)} />
      {/key}
    {/if}
  {/snippet}

  <Title text={title} />
  <p class="note soft">{note}</p>
  <Status task={opened} doing={words().opening} cancellable={false} />
  {#if game.leavesBoard}<Notice tone="warn">{words().offTheBoard}</Notice>{/if}
  <dl>
    {#each [[words().movesMade, `${game.step}`], ...figures] as [name, value]}
      <div>
        <dt class="small soft">{name}</dt>
        <dd>{value}</dd>
      </div>
    {/each}
  </dl>
  <div class="row">
    <button class="button large grow" disabled={!isIdle} onclick={game.askHint}>
      <Icon name="bulb" />{words().hint}
    </button>
    <button
      class="button large grow primary"
      disabled={!isIdle}
      onclick={async () => (playing = await game.solve())}
    >
      {words().solve}
    </button>
  </div>
  <Status task={game.solving} />
  {#if game.last}<Player bind:step={game.step} last={game.last} {beat} bind:playing />{/if}
  {@render children()}
</Screen>

<style>
  .note {
    margin-top: -6px;
  }
  /* On a phone, Solve comes before the explanation, so that it is in sight with the board. */
  @media (max-width: 820px) {
    .note {
      order: 1;
      margin: 0;
    }
  }
  dl {
    display: flex;
    gap: 8px;
  }
  dl div {
    flex: auto;
    width: 0;
    padding: 8px 4px;
    border-radius: 14px;
    background: var(--sunk);
    text-align: center;
  }
  dd {
    font-size: 1.3rem;
    font-weight: 850;
    line-height: 1.2;
  }
</style>
