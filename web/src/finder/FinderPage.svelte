<script lang="ts">
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { lesson as makeLesson } from "../cube/lesson.svelte";
  import { places } from "../state/address.svelte";
  import { History } from "../state/history.svelte";
  import { words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Undo from "../ui/Undo.svelte";
  import Answers from "./Answers.svelte";
  import Ask from "./Ask.svelte";

  const place = places.finder;
  const history = new History(place);
  const isAsking = $derived(place.screen === "ask");

  const pattern = query("finder/goal", () => ({ cube: place.cube, goal: place.goal }));
  const finding = query("finder/find", () => {
    const { cube, goal, turns, metric, auf, most } = place;
    if (!isAsking)
      return { cube, goal, turns, metric, free_auf: auf === "free", max_length: most || null };
  });
  let lesson = $state(
    makeLesson(place, () => {
      const { screen, cube, moves } = place;
      return screen === "follow" ? { cube, moves, stages: "", solves: false } : undefined;
    }),
  );

  let side = $state<"cube" | "goal">("cube");
  let facing = $state<number>();
  const ends = $derived({ cube: place.cube, goal: pattern.reply?.goal ?? place.cube });

  function go(screen: string, moves = "") {
    [side, facing] = ["cube", undefined];
    Object.assign(place, { screen, moves, step: 0 });
  }
</script>

<CubeScreen
  cube={ends[side]}
  {lesson}
  {facing}
  onturn={isAsking ? (cube) => history.change({ [side]: cube }) : undefined}
  room={place.screen === "follow" ? "medium" : "small"}
>
  {#snippet tools()}
    {#if isAsking}
      <Undo {history} />
    {/if}
  {/snippet}

  {#if isAsking}
    <Ask {ends} {pattern} {history} bind:side bind:facing onfind={() => go("answers")} />
  {:else if place.screen === "answers"}
    <Answers {finding} onback={() => go("ask")} onplay={(moves) => go("follow", moves)} />
  {:else}
    <Follow
      bind:lesson
      name={words().algorithm}
      ending={words().goalReached}
      onback={() => go("answers")}
    />
  {/if}
</CubeScreen>
