<!-- A photo with its grid. With `onmove`, the grid and its corners move by dragging or by key. -->
<script lang="ts">
  import { untrack } from "svelte";
  import { on } from "svelte/events";
  import { Box2, Vector2 } from "three";
  import { words } from "../../state/settings.svelte";
  import type { Grid, Photo, Point } from "../../transport/protocol";
  import { ARROWS } from "../../ui/keys";
  import { viewBoxOf } from "../outlines";
  import { best } from "../puzzles";
  import { borderOf } from "../scanning/grids";
  import Overlay from "../scanning/Overlay.svelte";
  import { addressOf } from "./pictures";

  interface Props extends Grid {
    photo: Photo;
    isZoomed: boolean;
    onmove?: (corners: Point[]) => void;
  }
  let { photo, corners, cells, isZoomed, onmove }: Props = $props();

  /** In screen pixels: a dot's radius, the radius that takes a press, and an arrow key's step. */
  const [KNOB, HANDLE, NUDGE] = [8, 22, 3];
  /** As parts of the grid's size and the photo's. A cube's corner may be just outside the photo. */
  const [ZOOM_MARGIN, OVERHANG] = [0.12, 0.1];

  let svg: SVGSVGElement;
  let [width, height] = $state([1, 1]);
  let moved = $state.raw<Point[]>();
  let grip: { pointer: number; from: Vector2; corners: Point[]; corner?: number } | undefined;

  const shown = $derived(moved ?? corners);
  const size = $derived(new Vector2(photo.width, photo.height));
  const boxOf = (points: Point[]) =>
    new Box2().setFromPoints(points.map(([x, y]) => new Vector2(x, y)));

  /** A box with the shape of the screen's, that holds `box` and the dots on its edges. */
  function fitted(box: Box2) {
    const room = new Vector2(width, height).subScalar(4 * KNOB).max(new Vector2(1, 1));
    const { x, y } = box.getSize(new Vector2()).divide(room);
    const extent = new Vector2(width, height).multiplyScalar(Math.max(x, y));
    return new Box2().setFromCenterAndSize(box.getCenter(new Vector2()), extent);
  }

  /** What the view is fitted to. It holds still under the finger, until a corner would be cut off. */
  let subject = $state.raw<Box2>();
  function refit() {
    const grid = boxOf(corners);
    const margin = onmove ? ZOOM_MARGIN * Math.max(...grid.getSize(new Vector2())) : 0;
    const whole = new Box2(new Vector2(), size.clone());
    subject = isZoomed && corners.length ? grid.expandByScalar(margin) : whole.union(grid);
  }
  const view = $derived(fitted(subject ?? new Box2(new Vector2(), size)));
  /** Photo pixels per screen pixel. */
  const unit = $derived(view.getSize(new Vector2()).x / width);
  const inSight = $derived(view.clone().expandByScalar(-KNOB * unit));

  const framing = $derived(`${isZoomed} ${!!onmove} ${onmove ? corners.length > 0 : corners}`);
  $effect.pre(() => {
    void framing;
    untrack(refit);
  });
  $effect.pre(() => {
    const [grid, sight] = [boxOf(corners), inSight];
    if (corners.length && !sight.containsBox(grid)) untrack(() => width > 8 * KNOB && refit());
  });

  /** Moves one corner, or all, as far along `step` as keeps them in sight. */
  function shift(from: Point[], step: Vector2, corner?: number) {
    const allowed = new Box2(new Vector2(), size.clone())
      .expandByVector(size.clone().multiplyScalar(OVERHANG))
      .intersect(inSight.clone().expandByScalar(-unit - 0.1));
    const moving = boxOf(corner === undefined ? from : [from[corner]]);
    const none = new Vector2();
    step.clamp(allowed.min.sub(moving.min).min(none), allowed.max.sub(moving.max).max(none));
    const tenths = (value: number) => Math.round(10 * value) / 10;
    moved = from.map(([x, y], at) =>
      (corner ?? at) === at ? [tenths(x + step.x), tenths(y + step.y)] : [x, y],
    );
  }

  function inPhoto({ clientX, clientY }: PointerEvent) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()!.inverse());
    return new Vector2(x, y);
  }

  function drop() {
    if (moved && `${moved}` !== `${corners}`) onmove?.(moved);
    grip = moved = undefined;
  }

  const handle = (corner?: number) => ({
    role: "button",
    tabindex: 0,
    "aria-label": corner === undefined ? words().wholeGrid : words().corner(corner + 1),
    onpointerdown(event: PointerEvent) {
      if (grip || event.button) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      const from = inPhoto(event);
      // The handles of a small grid overlap, and the one on top may not be the one that was meant.
      const nearest = best([...shown.keys()], (at) => -from.distanceTo(new Vector2(...shown[at])));
      grip = { pointer: event.pointerId, from, corners: shown };
      if (corner !== undefined) grip.corner = nearest;
    },
    onpointermove(event: PointerEvent) {
      if (grip?.pointer !== event.pointerId) return;
      const step = inPhoto(event).sub(grip.from);
      if (moved || step.length() > unit) shift(grip.corners, step, grip.corner);
    },
    onlostpointercapture: ({ pointerId }: PointerEvent) => grip?.pointer === pointerId && drop(),
    onkeydown(event: KeyboardEvent) {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      shift(shown, new Vector2(...ARROWS[event.key]).multiplyScalar(NUDGE * unit), corner);
    },
    onkeyup: () => grip || drop(),
    onblur: () => grip || drop(),
  });

  /** A finger on the grid must not scroll the page. Shapes can't say so with touch-action. */
  const holdStill = (shape: Element) =>
    on(shape, "touchstart", (event) => event.preventDefault(), { passive: false });
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <svg bind:this={svg} viewBox={viewBoxOf(view)}>
    <image href={addressOf(photo)} width={photo.width} height={photo.height} />
    <Overlay corners={shown} cells={moved ? [] : cells} />
    {#if onmove}
      <path class="handle" d="M{borderOf(shown).join('L')}Z" {...handle()} {@attach holdStill} />
      {#each shown as [cx, cy], corner}
        <circle class="knob" {cx} {cy} r={KNOB * unit} />
        <circle
          class="handle"
          {cx}
          {cy}
          r={HANDLE * unit}
          {...handle(corner)}
          {@attach holdStill}
        />
      {/each}
    {/if}
  </svg>
</div>

<style>
  div {
    position: absolute;
    inset: 0;
  }
  svg {
    display: block;
    width: 100%;
    height: 100%;
    user-select: none;
  }
  .knob {
    fill: #5746d9;
    stroke: #ffffff;
    stroke-width: 2.5;
    vector-effect: non-scaling-stroke;
    pointer-events: none;
  }
  .handle {
    fill: transparent;
    outline: none;
    cursor: move;
  }
  .handle:focus-visible {
    stroke: #a99dff;
    stroke-width: 3;
    vector-effect: non-scaling-stroke;
  }
</style>
