<script lang="ts">
  import { places } from "../state/address.svelte";
  import { History } from "../state/history.svelte";
  import { freshPlace } from "../state/links";
  import { words } from "../state/settings.svelte";
  import type { Answer } from "../transport/protocol";
  import { query } from "../transport/task.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Undo from "../ui/Undo.svelte";
  import Check from "./Check.svelte";
  import Compare from "./Compare.svelte";
  import CubeScreen from "./CubeScreen.svelte";
  import Follow from "./Follow.svelte";
  import { lesson as makeLesson } from "./lesson.svelte";
  import Photos from "./photos/Photos.svelte";
  import Start from "./Start.svelte";

  const place = places.cube;
  const history = new History(place);
  const verdict = query("cube/check", () =>
    place.screen === "check" ? { cube: place.cube } : undefined,
  );
  let lesson = $state(
    makeLesson(place, () => {
      const { screen, cube, moves, stages } = place;
      return screen === "follow" ? { cube, moves, stages, solves: true } : undefined;
    }),
  );

  /** A copy of a real cube is locked, since a stray touch would make the two differ unseen. */
  let isLocked = $state(!place.scramble);
  let facing = $state<number>();
  let cameFrom = "check";
  const canTurn = $derived(place.screen === "start" || (place.screen === "check" && !isLocked));
  const canUndo = $derived(["start", "check"].includes(place.screen));
  const wrong = $derived(verdict.reply?.problems.flatMap(({ stickers }) => stickers) ?? []);

  function change(cube: string, more: Partial<typeof place> = {}) {
    history.change({ cube, doubtful: "", scramble: "", hold: "", ...more });
  }

  const reset = () => change(freshPlace("cube").cube);

  function enter(cube: string, more: Partial<typeof place> = {}) {
    change(cube, more);
    isLocked = !place.scramble;
    go("check");
  }

  function go(screen: string) {
    facing = undefined;
    Object.assign(place, { screen, moves: "", stages: "", step: 0 });
  }

  function follow(method: string, { moves, stages = "", plan }: Partial<Answer>) {
    cameFrom = place.screen;
    go("follow");
    Object.assign(place, { method, moves, stages });
    if (plan) lesson.give(plan);
  }
</script>

{#if place.screen === "photos"}
  <Photos
    onback={() => go("start")}
    onread={(cube, doubtful) => enter(cube, { doubtful: doubtful.join(" ") })}
  />
{:else}
  <CubeScreen
    cube={place.cube}
    {lesson}
    {wrong}
    {facing}
    onturn={canTurn ? change : undefined}
    room={["check", "compare"].includes(place.screen) ? "small" : "medium"}
  >
    {#snippet tools()}
      {#if canUndo}
        <Undo {history} />
      {/if}
      {#if place.screen === "start"}
        <IconButton icon="restart" label={words().reset} onclick={reset} />
      {:else if place.screen === "check"}
        <IconButton
          icon={isLocked ? "locked" : "unlocked"}
          label={isLocked ? words().unlock : words().lock}
          onclick={() => (isLocked = !isLocked)}
        />
      {/if}
    {/snippet}

    {#if place.screen === "start"}
      <Start {enter} {go} />
    {:else if place.screen === "check"}
      <Check {verdict} {wrong} {change} {go} {follow} bind:facing />
    {:else if place.screen === "compare"}
      <Compare onback={() => go("check")} {follow} />
    {:else}
      <Follow
        bind:lesson
        name={Object.hasOwn(words().methods, place.method)
          ? words().methods[place.method]
          : words().solution}
        ending={words().solved}
        onback={() => go(cameFrom)}
      >
        <button class="button" onclick={() => (reset(), go("start"))}>{words().another}</button>
      </Follow>
    {/if}
  </CubeScreen>
{/if}
