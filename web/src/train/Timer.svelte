<!-- A cuber's timer: it starts when the space bar or the pad is let go, and any press stops it. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import { isForPage } from "../ui/keys";
  import { coarsePointer } from "../ui/pointer";
  import { seconds } from "./schedule";

  interface Props {
    disabled: boolean;
    /** The time to show while it rests. */
    last: number;
    onstop: (ms: number) => void;
  }
  let { disabled, last, onstop }: Props = $props();

  /** The cover outlasts the touch that stops the timer, or its click would press what lies below. */
  const CLICK_DELAY = 120;
  const TICK = 100;
  let phase = $state<"resting" | "ready" | "running" | "stopped">("resting");
  let began = 0;
  let elapsed = $state(0);

  function ready() {
    if (phase === "resting" && !disabled) phase = "ready";
  }

  function start({ timeStamp }: Event) {
    if (phase === "ready") [phase, began, elapsed] = ["running", timeStamp, 0];
  }

  function stop(event: Event, then: typeof phase) {
    if (phase !== "running") return;
    [phase, elapsed] = [then, Math.round(event.timeStamp - began)];
    onstop(elapsed);
  }

  function giveUp() {
    if (phase !== "running") phase = "resting";
  }

  $effect(() => {
    if (phase !== "running") return;
    const timer = setInterval(() => (elapsed = performance.now() - began), TICK);
    return () => clearInterval(timer);
  });

  const isOurs = (event: KeyboardEvent) => event.key === " " && isForPage(event);

  function press(event: KeyboardEvent) {
    if (phase !== "running" && !isOurs(event)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (phase !== "running") ready();
    else if (event.key === "Escape") phase = "resting";
    else stop(event, "resting");
  }

  function release(event: KeyboardEvent) {
    if (!isOurs(event)) return;
    event.preventDefault(); // or it would press the button that has the focus
    start(event);
  }

  function hold(event: PointerEvent & { currentTarget: HTMLElement }) {
    if (event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    ready();
  }

  /** Enter, or a screen reader's press, is a click with no pointer. */
  function click(event: MouseEvent) {
    if (event.detail || (event as PointerEvent).pointerType) return;
    if (phase === "running") return stop(event, "resting");
    ready();
    start(event);
  }

  const uncover = () => setTimeout(() => phase === "stopped" && giveUp(), CLICK_DELAY);
</script>

<svelte:window onkeydown={press} onkeyup={release} onblur={giveUp} />

<button
  class={["timer", phase]}
  aria-label={words().train.timer}
  aria-disabled={disabled}
  onpointerdown={hold}
  onpointerup={start}
  onpointercancel={giveUp}
  onclick={click}
  oncontextmenu={(event) => event.preventDefault()}
>
  <b>{seconds(phase === "ready" ? 0 : last)}</b>
  <span class="small soft">{words().train.timerTip(phase === "ready", coarsePointer.current)}</span>
</button>

{#if phase === "running" || phase === "stopped"}
  <div
    class="cover"
    role="timer"
    onpointerdown={(event) => stop(event, "stopped")}
    onpointerup={uncover}
    onpointercancel={uncover}
  >
    <b>{phase === "running" ? (elapsed / 1000).toFixed(1) : seconds(elapsed)}</b>
    <span class="soft">{words().train.stopTip(coarsePointer.current)}</span>
  </div>
{/if}

<style>
  .timer,
  .cover {
    display: grid;
    place-content: center;
    padding: 10px;
    font-variant-numeric: tabular-nums;
    text-align: center;
    -webkit-user-select: none;
    user-select: none;
  }
  .timer {
    min-height: 116px;
    border-radius: 18px;
    background: var(--tint);
    touch-action: pan-y;
  }
  b {
    font-size: 3.2rem;
    font-weight: 850;
    line-height: 1.1;
  }
  .ready {
    background: var(--good-tint);
    color: var(--good);
  }
  .cover {
    position: fixed;
    z-index: 10;
    inset: 0;
    background: var(--page);
    touch-action: none;
  }
  .cover b {
    font-size: min(28vw, 10rem);
  }
</style>
