<!-- Steps through a solution: by button, arrow key or slider, or by itself. -->
<script lang="ts">
  import { choose, settings, words } from "../state/settings.svelte";
  import Icon from "./Icon.svelte";
  import IconButton from "./IconButton.svelte";
  import { ARROWS, isForPage } from "./keys";
  import Menu from "./Menu.svelte";

  interface Props {
    step: number;
    last: number;
    playing: boolean;
    /** Milliseconds for a step at the usual speed. */
    stepTime: number;
    /** Whether Left and Right are the player's. */
    hasKeys?: boolean;
    onstep: (step: number, playing: boolean) => void;
  }
  let { step, last, playing, stepTime, hasKeys = true, onstep }: Props = $props();

  const SPEEDS = [0.5, 1, 2, 4, 8];

  function go(to: number, playsOn = false) {
    onstep(Math.max(0, Math.min(last, to)), playsOn && to < last);
  }

  const toggle = () => (playing ? go(step) : go(step < last ? step + 1 : 0, true));

  $effect(() => {
    if (!playing) return;
    const next = step + 1;
    const timer = setTimeout(() => go(next, true), stepTime / settings().speed);
    return () => clearTimeout(timer);
  });

  function type(event: KeyboardEvent) {
    const onward = ARROWS[event.key]?.[0];
    if (!hasKeys || !onward || !isForPage(event)) return;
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
      bind:value={() => step, (to) => go(to)}
    />
    <Menu
      label={words().speed}
      value={settings().speed}
      options={SPEEDS.map((speed) => [speed, `${speed}×`])}
      onchoose={(speed) => choose({ speed: Number(speed) })}
    />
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
    /* Or Firefox's own width for a slider would widen the player beyond a phone's panel. */
    width: 0;
    border-radius: 12px;
  }
</style>
