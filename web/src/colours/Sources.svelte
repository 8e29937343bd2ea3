<!-- The ways to give a cube: at random, from the Solve page, or as text. -->
<script lang="ts">
  import { BLANK } from "../cube/colours";
  import { CUBE } from "../cube/puzzles";
  import { isUntouched } from "../cube/state";
  import { pages } from "../state/pages";
  import { settings, words } from "../state/settings.svelte";
  import { command } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Typed from "../ui/Typed.svelte";
  import type { Given } from "./state";

  let { onenter }: { onenter: (given: Given) => void } = $props();

  const page = pages.colours;
  const { typed, present } = $derived(page.state);
  const { scheme } = $derived(settings());

  const toSolve = $derived(pages.cube.state.present);
  const canTake = $derived(
    toSolve.puzzle === CUBE.name &&
      !isUntouched(toSolve) &&
      !toSolve.cube.includes(BLANK) &&
      toSolve.cube !== present.cube,
  );

  const reading = command("cube/read", () => [typed, present.cube]);
  const scrambling = command("cube/scramble", () => present.cube);

  function read(text: string) {
    scrambling.clear();
    reading.run({ text, scheme }, onenter);
  }

  function scramble() {
    reading.clear();
    scrambling.run({ scheme }, onenter);
  }
</script>

<div class="row">
  <button class={["button grow", { primary: !present.cube }]} onclick={scramble}>
    <Icon name="dice" />{words().randomScramble}
  </button>
  {#if canTake}
    <button class="button grow" onclick={() => onenter(toSolve)}>{words().takeCube}</button>
  {/if}
</div>
<Status task={scrambling} />
<Typed
  label={words().coloursLabel}
  example={CUBE.example}
  action={words().useThis}
  rows={2}
  text={typed}
  ontype={page.type}
  onsubmit={read}
/>
<Status task={reading} doing={words().opening} />
