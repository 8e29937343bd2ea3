<!-- A photo with the grid that was fitted to it. Its corners move by dragging or by arrow key. -->
<script lang="ts">
  import { on } from "svelte/events";
  import { settings, words } from "../../state/settings.svelte";
  import type { Grid, Photo, Point } from "../../transport/protocol";
  import { ARROWS } from "../../ui/keys";
  import { inkOn, PAINT, PLASTIC } from "../colours";

  interface Props {
    photo: Photo;
    corners: Point[];
    cells: Grid["cells"];
    /** Whether the scanner placed these corners. */
    isFound: boolean;
    onmove: (corners: Point[]) => void;
  }
  let { photo, corners, cells, isFound, onmove }: Props = $props();

  let svg: SVGSVGElement;
  let [width, height] = $state([1, 1]);
  let moved = $state.raw<Point[]>();
  let grip: Point | undefined;

  const shown = $derived(moved ?? corners);
  /** A corner photo has seven corners: the one nearest the camera, and then the outline's six. */
  const outline = $derived(shown.slice(shown.length === 7 ? 1 : 0));
  const spokes = $derived(
    shown.length === 7 ? [2, 4, 6].map((at) => `M${shown[0]}L${shown[at]}`) : [],
  );

  /** The crop: tight around a cube that was found. It stays fixed while corners are dragged. */
  let closeUp = $state.raw<number[]>();
  $effect(() => {
    if (!isFound || closeUp) return;
    const [x, y] = middle(corners);
    const reach = 1.3 * Math.max(...corners.map(([u, v]) => Math.hypot(u - x, v - y)));
    closeUp = [x - reach, y - reach, 2 * reach, 2 * reach];
  });
  const frame = $derived(closeUp ?? [0, 0, photo.width, photo.height]);
  /** Photo pixels per screen pixel. */
  const unit = $derived(Math.max(frame[2] / width, frame[3] / height));

  const middle = (points: Point[]) =>
    [0, 1].map((way) => points.reduce((sum, point) => sum + point[way], 0) / points.length);
  const side = ([[x, y], , [farX, farY]]: Point[]) => Math.hypot(farX - x, farY - y);
  const dot = $derived(
    cells.reduce((sum, { outline }) => sum + side(outline), 0) / cells.length / 6.5,
  );

  function place(corner: number, x: number, y: number) {
    const within = (at: number, size: number) => Math.max(0, Math.min(size, at));
    moved = shown.with(corner, [within(x, photo.width), within(y, photo.height)]);
  }

  const inPhoto = ({ clientX, clientY }: PointerEvent) =>
    new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM()!.inverse());

  function press(event: PointerEvent, [x, y]: Point) {
    (event.target as Element).setPointerCapture(event.pointerId);
    grip = [x - inPhoto(event).x, y - inPhoto(event).y];
  }

  function drag(event: PointerEvent, corner: number) {
    if (grip) place(corner, grip[0] + inPhoto(event).x, grip[1] + inPhoto(event).y);
  }

  function nudge(event: KeyboardEvent, corner: number) {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [[x, y], [right, down]] = [shown[corner], ARROWS[event.key]];
    place(corner, x + 3 * unit * right, y + 3 * unit * down);
  }

  /** A finger on a corner must not scroll the page. Shapes can't say so with touch-action. */
  const holdStill = (handle: Element) =>
    on(handle, "touchstart", (event) => event.preventDefault(), { passive: false });

  function drop() {
    if (moved) onmove(moved);
    grip = moved = undefined;
  }
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  <svg bind:this={svg} viewBox={frame.join(" ")}>
    <image
      href="data:image/jpeg;base64,{photo.picture}"
      width={photo.width}
      height={photo.height}
    />
    {#each moved ? [] : cells as { outline, colour, doubtful }}
      {const [x, y] = $derived(middle(outline))}
      <polygon class="cell" points={outline.join(" ")} />
      <circle cx={x} cy={y} r={dot} fill={PAINT[colour]} stroke={PLASTIC} stroke-width={dot / 6} />
      <text {x} {y} font-size={1.4 * dot} fill={inkOn(colour)}>
        {doubtful ? "?" : settings().letters ? words().letters[colour] : ""}
      </text>
    {/each}
    {#if shown.length}<path class="edges" d="M{outline.join('L')}Z{spokes.join('')}" />{/if}
    {#each shown as [cx, cy], corner}
      <circle class="knob" {cx} {cy} r={7 * unit} />
      <circle
        class="handle"
        {cx}
        {cy}
        r={20 * unit}
        role="button"
        tabindex="0"
        aria-label={words().corner(corner + 1)}
        onpointerdown={(event) => press(event, [cx, cy])}
        onpointermove={(event) => drag(event, corner)}
        onlostpointercapture={drop}
        onkeydown={(event) => nudge(event, corner)}
        onkeyup={drop}
        {@attach holdStill}
      />
    {/each}
  </svg>
</div>

<style>
  div {
    position: absolute;
    inset: 0;
  }
  svg {
    width: 100%;
    height: 100%;
    border-radius: 12px;
    background: var(--sunk);
    user-select: none;
  }
  .cell,
  .edges,
  .knob {
    fill: none;
    stroke: #ffffff;
    stroke-width: 2;
    stroke-linejoin: round;
    vector-effect: non-scaling-stroke;
  }
  .cell {
    stroke-width: 1;
  }
  .knob {
    fill: #5746d9;
  }
  .handle {
    fill: transparent;
    cursor: move;
  }
  text {
    font-weight: 900;
    text-anchor: middle;
    dominant-baseline: central;
  }
</style>
