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
  import Undo from "../ui/Undo.svelte";
  import Board from "./Board.svelte";
  import type { Game } from "./game.svelte";

  interface Props {
    game: Game;
    title: string;
    note: string;
    opening: Task<"tiles/read"> | Task<"tree/read">;
    /** Milliseconds for a move, when playing at the usual speed. */
    stepTime: number;
    canSolve: boolean;
    /** Names and values, beside the count of moves. */
    figures: [string, string][];
    face: Snippet<[tile: number, cell: number]>;
    children: Snippet;
  }
  let { game, title, note, opening, stepTime, canSolve, figures, face, children }: Props = $props();

  const { page, playing, step, last, limit } = $derived(game);
  const moveTime = $derived(Math.min(140, playing ? stepTime / settings().speed : Infinity));
  const isIdle = $derived(canSolve && step < limit && !game.solving.busy && !playing);
</script>

<Screen room="square" tip={words().slideTip}>
  {#snippet stage()}
    {#if game.board}
      {#key game.board.board}
        <Board {game} board={game.board} {moveTime} {face} />
      {/key}
    {/if}
  {/snippet}

  <Title text={title}><Undo past={page.state.past} onundo={page.undo} /></Title>
  <p class="note soft">{note}</p>
  <Status task={opening} doing={words().opening} oncancel={false} />
  {#if game.cutShort}<Notice tone="warn">{words()[game.cutShort]}</Notice>{/if}
  <dl>
    {#each [[words().movesMade, limit < Infinity ? `${step} / ${limit}` : `${step}`], ...figures] as [name, value]}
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
    <button class="button large grow primary" disabled={!isIdle} onclick={game.solve}>
      {words().solve}
    </button>
  </div>
  <Status task={game.solving} />
  {#if canSolve && step >= limit}<Notice tone="warn">{words().noMovesLeft(limit)}</Notice>{/if}
  {#if last}<Player {step} {last} {playing} {stepTime} hasKeys={false} onstep={page.stepTo} />{/if}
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
    font-size: clamp(1rem, 4.6vw, 1.3rem);
    font-weight: 850;
    line-height: 1.2;
  }
</style>
