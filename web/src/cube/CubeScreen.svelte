<!-- The 3D cube beside a panel. While a lesson is followed, the cube is the lesson's. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import Screen from "../ui/Screen.svelte";
  import Cube3D from "./Cube3D.svelte";
  import Hold from "./Hold.svelte";
  import type { Lesson } from "./lesson.svelte";

  interface Props {
    cube: string;
    lesson: Lesson;
    wrong?: number[];
    facing?: number;
    onturn?: (cube: string) => void;
    room: "small" | "medium";
    tools: Snippet;
    children: Snippet;
  }
  let { cube, lesson, wrong, facing, onturn, ...screen }: Props = $props();

  const shown = $derived(lesson.cube ?? cube);
</script>

<Screen tip={onturn ? words().turnTip : words().lookTip} {...screen}>
  {#snippet stage()}
    <Cube3D
      cube={shown}
      arrow={lesson.move}
      pace={lesson.plan && lesson.pace}
      {onturn}
      {wrong}
      {facing}
    />
  {/snippet}
  {#snippet legend()}
    {#if lesson.move}<Hold up={shown[4]} front={shown[22]} brief />{/if}
  {/snippet}
</Screen>
