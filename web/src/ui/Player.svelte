<!-- Steps through a solution: by button, arrow key or slider, or by itself. -->
<script lang="ts">
  import { choose, settings, words } from "../state/settings.svelte";
  import Icon from "./Icon.svelte";
  import IconButton from "./IconButton.svelte";
  import { ARROWS, isForPage } from "./keys";

  interface Props {
    step: number;
    last: number;
    /** Milliseconds for a step at the usual speed. */
    beat: number;
    playing?: boolean;
  }
  let { step = $bindable(), last, beat, playing = $bindable(false) }: Props = $props();

  const SPEEDS = [0.5, 1, 2, 4, 8];

  function go(to: number) {
    playing = false;
    step = Math.max(0, Math.min(last, to));
  }

  function toggle() {
    playing = !playing;
    if (playing) step = step < last ? step + 1 : 0;
  }

  $effect(() => {
    if (step >= last) playing = false;
    if (!playing) return;
    const timer = setTimeout(() => step++, beat / settings().speed);
    return () => clearTimeout(timer);
  });

  function type(event: KeyboardEvent) {
    const onward = ARROWS[event.key]?.[0];
    if (!onward || !isForPage(event)) return;
    event.preventDefault();
    go(step + onward);
  }
</script>

<svelte:window onkeydown={type} />

<div class="player">
  <div>
    <button class="button large grow" disabled={step <= 0} onclick={() => go(step - 1)}>
      <Icon name="previous" />{words().previous}
    </button>
    <button class="button large grow primary" disabled={step >= last} onclick={() => go(step + 1)}>
      {words().next}<Icon name="next" />
    </button>
  </div>
  <div>
    <IconButton
      icon={playing ? "pause" : "play"}
      label={playing ? words().pause : words().play}
      onclick={toggle}
    />
    <input
      class="grow"
      type="range"
      aria-label={words().step}
      max={last}
      bind:value={() => step, go}
    />
    <select
      aria-label={words().speed}
      bind:value={() => settings().speed, (speed) => choose({ speed })}
    >
      {#each SPEEDS as speed}<option value={speed}>{speed}×</option>{/each}
    </select>
  </div>
</div>

<style>
  .player {
    display: grid;
    gap: 10px;
  }
  .player div {
    display: flex;
    gap: 10px;
  }
  input {
    min-width: 0;
    border-radius: 12px;
  }
</style>
