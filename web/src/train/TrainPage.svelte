<script lang="ts">
  import { solvedIn } from "../cube/colours";
  import CubeScreen from "../cube/CubeScreen.svelte";
  import Follow from "../cube/Follow.svelte";
  import { optionsFor } from "../cube/options";
  import { playback as makePlayback } from "../cube/playback.svelte";
  import { CUBE } from "../cube/puzzles";
  import { goBack } from "../state/address.svelte";
  import { pages } from "../state/pages";
  import { settings, words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import { readChosen } from "./cases";
  import Choose from "./Choose.svelte";
  import Drill from "./Drill.svelte";
  import { log } from "./log.svelte";

  const page = pages.train;
  const { screen, drill, top, current, answered, showsCase, step, playing } = $derived(page.state);
  const cases = $derived(page.place.cases);
  log.follow();

  const describing = query("train/describe", () => ({ drill, scheme: settings().scheme }));
  const described = $derived(describing.reply);
  const chosen = $derived(readChosen(described?.cases ?? [], cases));
  const length = $derived(Math.max(1, Math.min(page.state.length, described?.longest ?? 1)));
  const attempts = $derived(log.attempts.filter((each) => each.drill === drill));

  const holdWith = (top: string) =>
    described?.holds.find((hold) => hold[0] === top) ??
    CUBE.schemes[settings().scheme] ??
    CUBE.scheme;
  const usualHold = $derived(holdWith(top === "any" ? "W" : top));
  const nextHold = () =>
    top === "any" ? holdWith(CUBE.colours[Math.floor(Math.random() * 6)]) : usualHold;

  const reading = query("train/case", () =>
    screen === "drill" && current ? { drill, ...current } : undefined,
  );
  const answer = query("train/answer", () => {
    const { algs } = optionsFor(drill === "cmll" ? "roux" : "cfop");
    return screen === "answer" && answered ? { drill, ...answered, algs } : undefined;
  });
  const playback = makePlayback(
    answer,
    () => CUBE,
    () => step,
  );

  const unscrambled = $derived(solvedIn(CUBE, page.place.hold || usualHold));
  /** On a phone, a solved cube would push the timer off the screen. */
  const room = $derived(
    screen === "answer" ? "medium" : screen === "drill" && !showsCase ? "none" : "small",
  );
  const backTo = (screen: string) => () => goBack(() => page.go(screen));
</script>

<CubeScreen cube={(showsCase && reading.reply?.cube) || unscrambled} {screen} {playback} {room}>
  {#snippet tools()}{/snippet}

  {#if screen === "choose"}
    <Choose {describing} {chosen} {length} {attempts} hold={usualHold} />
  {:else if screen === "drill"}
    <Drill
      {describing}
      {reading}
      {chosen}
      {length}
      {attempts}
      {nextHold}
      onback={backTo("choose")}
    />
  {:else}
    <Follow
      {playback}
      {playing}
      name={answer.reply?.case ?? words().train.drills[drill] ?? drill}
      ending={words().stepDone}
      onstep={page.stepTo}
      onback={backTo("drill")}
    >
      <button class="button" onclick={backTo("drill")}>{words().train.goOn}</button>
    </Follow>
  {/if}
</CubeScreen>
