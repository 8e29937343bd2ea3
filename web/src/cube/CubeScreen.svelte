<!-- The 3D puzzle beside a panel. While moves are played back, it shows the present step. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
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
    onturn?: (cube: string) => void;
    room: "small" | "medium";
    tools: Snippet;
    children: Snippet;
  }
  let { cube, screen, playback, wrong, cursor, onturn, ...layout }: Props = $props();

  const { puzzle } = $derived(playback);
  const shown = $derived(playback.cube ?? cube);
</script>

<Screen
  tip={onturn ? words().turnTip(keysOf(puzzle).join(" ")) : words().lookTip(puzzle)}
  {...layout}
>
  {#snippet stage()}
    {#key puzzle}<Cube3D
        {puzzle}
        cube={shown}
        arrow={playback.move}
        moveTime={playback.plan && playback.moveTime}
        {onturn}
        {wrong}
        facing={faceAt(puzzle, cursor)}
        viewKey={`${screen} ${playback.step}`}
      />{/key}
  {/snippet}
  {#snippet legend()}
    {#if playback.move}<Hold {puzzle} cube={shown} facing={frontOf(puzzle)} brief />{/if}
  {/snippet}
</Screen>
