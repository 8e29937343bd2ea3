<!-- The 3D puzzle, which is one `puzzle` for its life. When `cube` changes by one turn, that turn is shown. -->
<script lang="ts">
  import { onMount, untrack } from "svelte";
  import { Vector2 } from "three";
  import { settings, words } from "../state/settings.svelte";
  import type { NamedTurn, Turn } from "../transport/description";
  import type { Marks } from "../transport/protocol";
  import { isForPage } from "../ui/keys";
  import { MARK, WRONG } from "./colours";
  import {
    BELOW,
    clicked,
    dragged,
    hitAt,
    HOME,
    keyed,
    lookAtHidden,
    spun,
    viewOf,
    viewShowing,
  } from "./gestures";
  import type { Hit, Way } from "./gestures";
  import { marked } from "./marks";
  import Net from "./Net.svelte";
  import { gestureTurns, keysOf, reversed, turned, type Puzzle } from "./puzzles";
  import { CubeScene } from "./scene";

  interface Props {
    puzzle: Puzzle;
    cube: string;
    wrong?: number[];
    marks?: Partial<Marks>;
    arrow?: NamedTurn;
    isFromBelow?: boolean;
    /** The face to bring to the front. */
    facing: number;
    /** Whenever this changes, a cube that was dragged round goes back to `facing`. */
    viewKey: string;
    /** Milliseconds for one step of a turn. */
    moveTime?: number;
    /** Without this, the cube can be looked at from all sides but not changed. */
    onturn?: (cube: string) => void;
  }
  let {
    puzzle,
    cube,
    wrong = [],
    marks,
    arrow,
    isFromBelow,
    facing,
    viewKey,
    moveTime = 200,
    onturn,
  }: Props = $props();

  /** A drag shorter than CLICK_PIXELS is a click. STEP_DRAG, in half stages, is one step. */
  const [CLICK_PIXELS, STEP_DRAG] = [7, 0.7];
  /** A layer that is let go after this fraction of a step completes the turn. */
  const LEAST_PULL = 0.12;
  const SETTLE_TIME = 160;

  let canvas: HTMLCanvasElement;
  let scene = $state.raw<CubeScene>();
  let isFlat = $state(false);
  let isDraggedRound = $state(false);
  let [width, height] = $state([0, 0]);
  let shown = untrack(() => ({ cube, arrow }));
  let gesture: { from: Vector2; hit?: Hit; way?: Way; pointer: number } | undefined;

  const { colours, framed } = $derived(marked(puzzle, cube, marks));

  onMount(() => {
    try {
      scene = new CubeScene(canvas, puzzle);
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
      [...colours].map((colour, at) => ({
        colour,
        letter: letter(colour),
        frame: wrong.includes(at) ? WRONG : framed.includes(at) ? MARK : undefined,
      })),
    );
  });

  $effect(() => {
    const rotations = Object.values(puzzle.moves).filter(({ part }) => part === "whole");
    const byHand = onturn ? [...gestureTurns(puzzle), ...rotations] : [];
    const likely = [shown.arrow, arrow && reversed(arrow), ...byHand];
    const turn =
      shown.cube !== cube && likely.find((it) => it && turned(puzzle, shown.cube, it) === cube);
    if (turn) scene?.settle(reversed(turn), untrack(() => moveTime) * Math.abs(turn.steps) ** 0.6);
    shown = { cube, arrow };
  });

  $effect(() => {
    scene?.point(arrow);
  });

  /** A look round the side, at the arrow or else at the framed piece. */
  const aside = $derived.by(() => {
    if (!arrow) return lookAtHidden(puzzle, framed);
    const view = viewShowing(puzzle, arrow.watch);
    return view === HOME ? undefined : { view, face: arrow.watch };
  });

  const view = $derived(`${viewKey} ${facing} ${arrow?.watch} ${aside?.face} ${isFromBelow}`);
  $effect(() => {
    void view;
    isDraggedRound = false;
    scene?.spinTo(
      untrack(() =>
        aside ? aside.view : arrow ? HOME : isFromBelow ? BELOW : viewOf(puzzle, facing),
      ),
    );
  });

  function pointAt({ clientX, clientY }: PointerEvent) {
    const { left, top } = canvas.getBoundingClientRect();
    const point = new Vector2(clientX - left - width / 2, top + height / 2 - clientY);
    return point.divideScalar(Math.min(width, height) / 2);
  }

  function press(event: PointerEvent) {
    if (!scene || gesture) return;
    canvas.setPointerCapture(event.pointerId);
    const from = pointAt(event);
    gesture = { from, hit: onturn && hitAt(puzzle, from, scene.view), pointer: event.pointerId };
  }

  const pulled = (way: Way, drag: Vector2) =>
    way.turn.steps * Math.max(-2, Math.min(2, way.heading.dot(drag) / STEP_DRAG));

  function drag(event: PointerEvent) {
    if (!scene || gesture?.pointer !== event.pointerId) return;
    const moved = pointAt(event).sub(gesture.from);
    if (!gesture.hit) {
      isDraggedRound = true;
      scene.view = spun(scene.view, moved);
      gesture.from = pointAt(event);
    } else if (gesture.way || (moved.length() * Math.min(width, height)) / 2 > CLICK_PIXELS) {
      gesture.way ??= dragged(puzzle, gesture.hit, moved, scene.view);
      scene.twist({ ...gesture.way.turn, steps: pulled(gesture.way, moved) });
    }
  }

  function release(event: PointerEvent) {
    if (!scene || gesture?.pointer !== event.pointerId) return;
    const { from, hit, way } = gesture;
    const isReleased = event.type === "pointerup";
    gesture = undefined;
    if (way) {
      const held = pulled(way, pointAt(event).sub(from));
      const isEnough = isReleased && Math.abs(held) > LEAST_PULL;
      const steps = isEnough ? Math.sign(held) * Math.max(1, Math.round(Math.abs(held))) : 0;
      scene.settle({ ...way.turn, steps: held - steps }, SETTLE_TIME);
      shown.cube = turned(puzzle, cube, { ...way.turn, steps });
      if (steps) onturn?.(shown.cube);
    } else if (hit && isReleased) {
      make(clicked(puzzle, hit, event.button === 2 ? "column" : "row", scene.view), event.shiftKey);
    }
  }

  function make(turn: Turn, backward: boolean) {
    onturn?.(turned(puzzle, cube, backward ? reversed(turn) : turn));
  }

  function type(event: KeyboardEvent) {
    const name = keysOf(puzzle).find((letter) => letter === event.key.toUpperCase());
    if (!name || !onturn || !isForPage(event)) return;
    event.preventDefault();
    make(keyed(puzzle, name, scene?.view ?? HOME), event.shiftKey);
  }
</script>

<svelte:window onkeydown={type} />

<div
  class="cube"
  role="img"
  aria-label={words().cubePicture(puzzle)}
  data-cube={cube}
  data-drawn={colours}
  data-framed={framed.join(" ")}
>
  <div class="shadow" hidden={isFlat}></div>
  <canvas
    bind:this={canvas}
    bind:clientWidth={width}
    bind:clientHeight={height}
    hidden={isFlat}
    class={{ locked: !onturn }}
    onpointerdown={press}
    onpointermove={drag}
    onpointerup={release}
    onpointercancel={release}
    oncontextmenu={(event) => event.preventDefault()}
  ></canvas>
  {#if aside && !isFlat && !isDraggedRound}
    <p class="aside small">
      {words().seenFrom(puzzle.faces[aside.face].place[0])} <span>{words().keepHold}</span>
    </p>
  {/if}
  {#if isFlat}<div class="flat">
      <Net {puzzle} cube={colours} wrong={[...wrong, ...framed]} />
    </div>{/if}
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
  /* Up and down, a swipe scrolls the page. Sideways, it still looks round the cube. */
  .locked {
    touch-action: pan-y pinch-zoom;
  }
  canvas:active {
    cursor: grabbing;
  }
  .shadow {
    position: absolute;
    inset: calc(50% + 22cqmin) calc(50% - 46cqmin) calc(50% - 50cqmin);
    background: radial-gradient(closest-side, var(--cube-shadow), transparent);
  }
  .aside {
    position: absolute;
    right: 8px;
    bottom: 4px;
    width: max(76px, 50cqw - 42cqmin);
    padding: 4px 6px;
    border-radius: 10px;
    background: var(--warn-tint);
    color: var(--warn);
    font-size: clamp(0.7rem, 2.6cqw, 1rem);
    font-weight: 750;
    line-height: 1.2;
    pointer-events: none;
  }
  /* On the narrowest phone, larger lines would cover the arrow. */
  @container (width < 330px) {
    .aside {
      font-size: 0.7rem;
      line-height: 1.2;
    }
  }
  .flat {
    position: absolute;
    inset: 0;
    width: min(90cqw, 120cqh);
    height: fit-content;
    margin: auto;
  }
</style>
