<!-- The 3D cube. When `cube` changes by one turn, that turn is shown. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { Vector2 } from "three";
  import { settings, words } from "../state/settings.svelte";
  import { isForPage } from "../ui/keys";
  import { FACES, LAYER_TURNS, reversed, turned, type Turn } from "./geometry";
  import { clicked, dragged, keyed, spun, stickerAt, viewOf, type Way } from "./gestures";
  import Net from "./Net.svelte";
  import { CubeScene } from "./scene";

  interface Props {
    cube: string;
    wrong?: number[];
    arrow?: Turn;
    /** The face to bring to the front. The cube also goes back there at each new arrow. */
    facing?: number;
    /** Milliseconds for a quarter turn. */
    pace?: number;
    /** Without this, the cube can be looked at from all sides but not changed. */
    onturn?: (cube: string) => void;
  }
  let { cube, wrong = [], arrow, facing = 2, pace = 200, onturn }: Props = $props();

  /** On the screen: less is a click, and this much is a quarter turn. */
  const [SLOP_PIXELS, QUARTER_DRAG] = [7, 0.7];
  /** Of a quarter turn: a layer that is let go past this completes it. */
  const LEAST_PULL = 0.12;
  const SETTLE_TIME = 160;

  let canvas: HTMLCanvasElement;
  let scene = $state.raw<CubeScene>();
  let isFlat = $state(false);
  let [width, height] = $state([0, 0]);
  let shown = untrack(() => ({ cube, arrow }));
  let grip: { from: Vector2; sticker?: number; way?: Way; pointer: number } | undefined;

  onMount(() => {
    try {
      scene = new CubeScene(canvas);
    } catch {
      isFlat = true;
    }
    return () => scene?.dispose();
  });

  $effect(() => {
    if (width && height) scene?.resize(width, height);
  });

  $effect(() => {
    const letter = (colour: string) => (settings().letters && words().letters[colour]) || "";
    scene?.paint(
      [...cube].map((colour, at) => ({
        colour,
        letter: letter(colour),
        wrong: wrong.includes(at),
      })),
    );
  });

  $effect(() => {
    const likely = [shown.arrow, arrow && reversed(arrow), ...(onturn ? LAYER_TURNS : [])];
    const turn = shown.cube !== cube && likely.find((it) => it && turned(shown.cube, it) === cube);
    if (turn) scene?.settle(reversed(turn), untrack(() => pace) * Math.abs(turn.quarters) ** 0.6);
    shown = { cube, arrow };
  });

  $effect(() => {
    scene?.point(arrow);
    scene?.spinTo(viewOf(facing));
  });

  function pointAt({ clientX, clientY }: PointerEvent) {
    const { left, top } = canvas.getBoundingClientRect();
    const point = new Vector2(clientX - left - width / 2, top + height / 2 - clientY);
    return point.divideScalar(Math.min(width, height) / 2);
  }

  function press(event: PointerEvent) {
    if (!scene || grip) return;
    canvas.setPointerCapture(event.pointerId);
    const from = pointAt(event);
    grip = { from, sticker: onturn && stickerAt(from, scene.view), pointer: event.pointerId };
  }

  const pulled = (way: Way, drag: Vector2) =>
    way.turn.quarters * Math.max(-2, Math.min(2, way.heading.dot(drag) / QUARTER_DRAG));

  function drag(event: PointerEvent) {
    if (!scene || grip?.pointer !== event.pointerId) return;
    const moved = pointAt(event).sub(grip.from);
    if (grip.sticker === undefined) {
      scene.view = spun(scene.view, moved);
      grip.from = pointAt(event);
    } else if (grip.way || (moved.length() * Math.min(width, height)) / 2 > SLOP_PIXELS) {
      grip.way ??= dragged(grip.sticker, moved, scene.view);
      scene.twist({ ...grip.way.turn, quarters: pulled(grip.way, moved) });
    }
  }

  function release(event: PointerEvent) {
    if (!scene || grip?.pointer !== event.pointerId) return;
    const { from, sticker, way } = grip;
    const isMeant = event.type === "pointerup";
    grip = undefined;
    if (way) {
      const held = pulled(way, pointAt(event).sub(from));
      const isEnough = isMeant && Math.abs(held) > LEAST_PULL;
      const quarters = isEnough ? Math.sign(held) * Math.max(1, Math.round(Math.abs(held))) : 0;
      scene.settle({ ...way.turn, quarters: held - quarters }, SETTLE_TIME);
      shown.cube = turned(cube, { ...way.turn, quarters });
      if (quarters) onturn?.(shown.cube);
    } else if (sticker !== undefined && isMeant) {
      make(clicked(sticker, event.button === 2 ? "column" : "row", scene.view), event.shiftKey);
    }
  }

  function make(turn: Turn, backward: boolean) {
    onturn?.(turned(cube, backward ? reversed(turn) : turn));
  }

  function type(event: KeyboardEvent) {
    const face = [...FACES].find((letter) => letter === event.key.toUpperCase());
    if (face && isForPage(event)) make(keyed(face, scene?.view ?? viewOf(2)), event.shiftKey);
  }
</script>

<svelte:window onkeydown={type} />

<div class="cube" role="img" aria-label={words().cubePicture} data-cube={cube}>
  <div class="shadow" hidden={isFlat}></div>
  <canvas
    bind:this={canvas}
    bind:clientWidth={width}
    bind:clientHeight={height}
    hidden={isFlat}
    onpointerdown={press}
    onpointermove={drag}
    onpointerup={release}
    onpointercancel={release}
    oncontextmenu={(event) => event.preventDefault()}
  ></canvas>
  {#if isFlat}<div class="flat"><Net {cube} {wrong} /></div>{/if}
</div>

<style>
  .cube {
    position: absolute;
    inset: 0;
    container-type: size;
  }
  canvas {
    position: absolute;
    width: 100%;
    height: 100%;
    cursor: grab;
    touch-action: none;
  }
  canvas:active {
    cursor: grabbing;
  }
  .shadow {
    position: absolute;
    inset: calc(50% + 22cqmin) calc(50% - 46cqmin) calc(50% - 50cqmin);
    background: radial-gradient(closest-side, var(--cube-shadow), transparent);
  }
  .flat {
    position: absolute;
    inset: 0;
    width: min(90cqw, 120cqh);
    height: fit-content;
    margin: auto;
  }
</style>
