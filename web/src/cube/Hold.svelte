<!-- How to hold a puzzle, by its centres or by one corner. `brief` leaves out the colours' names. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { best, type Puzzle } from "./puzzles";
  import { vector } from "./solid";
  import Swatch from "./Swatch.svelte";

  interface Props {
    puzzle: Puzzle;
    cube: string;
    /** The face to have in front, of a puzzle with fixed centres. Two of them then tell the hold. */
    facing?: number;
    /** Whether each face has one colour, so that no corner need be named. */
    isSolved?: boolean;
    brief?: boolean;
  }
  let { puzzle, cube, facing, isSolved = false, brief = false }: Props = $props();

  const { faces, reference_piece, stickers } = $derived(puzzle);
  const ORDER = ["top", "front", "left", "right"];

  /** Each sticker to look for, with the side that it is to be on. */
  const marks = $derived.by(() => {
    if (facing === undefined || reference_piece.corner) {
      const marks = reference_piece.stickers.map(
        (at) => [at, faces[stickers[at].face].place[0]] as const,
      );
      return marks.sort(([, one], [, other]) => ORDER.indexOf(one) - ORDER.indexOf(other));
    }
    const above = best(faces, ({ normal }) => vector(normal).dot(vector(faces[facing].up)));
    return [[above.centre!, "top"] as const, [faces[facing].centre!, "front"] as const];
  });
  const painted = $derived(marks.filter(([sticker]) => puzzle.colours.includes(cube[sticker])));
</script>

<span class="hold">
  {#if reference_piece.corner && painted.length && !isSolved}
    <span class="corner soft">{words().cornerAt(reference_piece.corner, brief)}</span>
  {/if}
  {#each painted as [sticker, side]}
    <span class="side">
      <span class="chip"><Swatch colour={cube[sticker]} /></span>
      {brief ? words().side(side) : words().onSide(words().colours[cube[sticker]], side)}
    </span>
  {/each}
</span>

<style>
  .hold {
    display: flex;
    flex-wrap: wrap;
    gap: 4px 16px;
  }
  .corner {
    width: 100%;
    font-weight: 750;
    line-height: 1.2;
    overflow-wrap: normal;
  }
  .side {
    display: flex;
    gap: 0.45em;
    align-items: center;
    font-weight: 750;
    white-space: nowrap;
  }
  .chip {
    flex: none;
    width: 1.7em;
    height: 1.7em;
    border-radius: 0.4em;
    box-shadow: 0 0 0 1.5px #17181c;
    font-size: 0.75em;
  }
</style>
