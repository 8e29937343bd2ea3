<!-- The 3D puzzle beside a panel. While moves are played back, it shows the present step. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import type { NamedTurn } from "../transport/description";
  import type { Marks } from "../transport/protocol";
  import IconButton from "../ui/IconButton.svelte";
  import Screen from "../ui/Screen.svelte";
  import Cube3D from "./Cube3D.svelte";
  import Hold from "./Hold.svelte";
  import type { Playback } from "./playback.svelte";
  import { faceAt } from "./painting";
  import { frontOf, keysOf } from "./puzzles";

  interface Props {
    cube: string;
    /** At each new screen, the cube is seen from the front again. */
    screen: string;
    playback: Playback;
    wrong?: number[];
    cursor?: number;
    /** These two are shown while the playback has none of its own. */
    marks?: Partial<Marks>;
    arrow?: NamedTurn;
    /** Whether the stickers that are greyed have true colours, which can be asked for. */
    canShowAll?: boolean;
    isFromBelow?: boolean;
    onturn?: (cube: string) => void;
    room: "none" | "small" | "reading" | "medium";
    tools: Snippet;
    children: Snippet;
  }
  let {
    cube,
    screen,
    playback,
    wrong,
    cursor,
    marks,
    arrow,
    canShowAll = true,
    isFromBelow,
    onturn,
    tools: ownTools,
    ...layout
  }: Props = $props();

  const { puzzle } = $derived(playback);
  const shown = $derived(playback.cube ?? cube);
  const move = $derived(playback.move ?? arrow);
  const allMarks = $derived(playback.rule ?? marks);
  let showsAll = $state(false);
</script>

<Screen
  tip={onturn ? words().turnTip(keysOf(puzzle).join(" ")) : words().lookTip(puzzle)}
  {...layout}
>
  {#snippet stage()}
    {#key puzzle}<Cube3D
        {puzzle}
        cube={shown}
        arrow={move}
        marks={canShowAll && showsAll ? { framed: allMarks?.framed } : allMarks}
        {isFromBelow}
        moveTime={playback.plan && playback.moveTime}
        {onturn}
        {wrong}
        facing={faceAt(puzzle, cursor)}
        viewKey={`${screen} ${playback.step}`}
      />{/key}
  {/snippet}
  {#snippet tools()}
    {@render ownTools()}
    {#if canShowAll && allMarks}
      <IconButton
        icon="paint"
        label={words().showAllColours}
        aria-pressed={showsAll}
        onclick={() => (showsAll = !showsAll)}
      />
    {/if}
  {/snippet}
  {#snippet legend()}
    {#if move}<Hold {puzzle} cube={shown} facing={frontOf(puzzle)} brief />{/if}
  {/snippet}
</Screen>
