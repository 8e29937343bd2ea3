<script lang="ts">
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import Menu from "../ui/Menu.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import { game as makeGame } from "./game.svelte";
  import Goal from "./Goal.svelte";
  import NewBoard from "./NewBoard.svelte";
  import Play from "./Play.svelte";
  import { boardSource } from "./source.svelte";

  const SQUARES = [3, 4, 5, 6, 8, 10].map((side) => `${side}x${side}`);
  const SIZES = [...SQUARES, "3x2", "4x2", "4x3", "3x4", "5x4", "4x5", "6x4"];
  const page = pages.tiles;
  const { goal, isShuffled } = $derived(page.state.present);

  const source = boardSource(page, {
    reader: "tiles/read",
    readRequest: (text) => ({ text, goal }),
    shuffler: "tiles/scramble",
    shuffleRequest: (size) => ({ size, goal }),
    defaultSize: "4x4",
    // The page's own shuffle must be solvable, whichever goal is chosen afterwards.
    needsShuffle: ({ problems }) => isShuffled && problems.length > 0,
  });
  const { board, opening, autoShuffling } = $derived(source);
  const game = makeGame("tiles", page, () => board);

  const isHome = (origin: number, cell: number) =>
    board?.goal[cell] && board.cells[origin] === board.goal[cell];
  const home = $derived(game.origins.filter(isHome).length);
  const isSolved = $derived(home === game.origins.length - 1);
  const left = $derived(
    game.distance ? `${game.distance.optimal ? "" : "≤ "}${game.distance.left}` : "?",
  );
</script>

<Play
  {game}
  title={words().tilesTitle}
  note={words().tilesNote}
  {opening}
  stepTime={360}
  canSolve={!!board && !board.problems.length && !isSolved}
  figures={[
    [words().inPlace, board ? `${home} / ${board.cells.length - 1}` : "?"],
    [words().movesLeft, isSolved ? "0" : left],
  ]}
>
  {#snippet face(tile, cell)}
    <span class={["tile", { home: board?.goal[cell] === tile }]}>{tile}</span>
  {/snippet}

  {#if isSolved}<Notice tone="good">{words().solved}</Notice>{/if}
  {#if autoShuffling.request}
    <Status task={autoShuffling} doing={words().opening} oncancel={false} />
  {:else}
    {#each board?.problems ?? [] as { message }}<Notice tone="bad">{say(message)}</Notice>{/each}
    {#each board?.other_goals ?? [] as other}
      <Notice tone="plain">{words().otherGoal(words().tileGoals[other])}</Notice>
    {/each}
  {/if}
  <NewBoard
    {game}
    sizes={SIZES}
    {source}
    label={words().tilesLabel}
    example={"1 2 3\n4 0 6\n7 5 8"}
  >
    <div class="row">
      <span class="small soft">{words().goal}</span>
      <Menu
        label={words().goal}
        value={goal}
        options={Object.entries(words().tileGoals)}
        onchoose={page.chooseGoal}
      />
      {#if board}<Goal tiles={board.goal} width={board.width} />{/if}
    </div>
  </NewBoard>
</Play>

<style>
  .tile {
    position: absolute;
    inset: 3.5%;
    display: grid;
    place-content: center;
    border-radius: 14%;
    background: #fffaf0;
    box-shadow: inset 0 calc(var(--side) * -0.045) #00000026;
    color: #262336;
    font-size: calc(var(--side) * 0.42);
    font-weight: 850;
    white-space: nowrap;
    transition: background 0.2s;
  }
  .home {
    background: #6a59ee;
    color: #ffffff;
  }
</style>
