<!-- The cube unfolded. With `onpaint`, a sticker can be pressed or typed on. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import { ARROWS } from "../ui/keys";
  import { COLOURS, PLASTIC, WRONG } from "./colours";
  import { faceOf } from "./geometry";
  import Ring from "./Ring.svelte";
  import Swatch from "./Swatch.svelte";

  interface Props {
    cube: string;
    wrong?: number[];
    doubtful?: number[];
    palette?: string;
    /** What is wrong with a sticker, if anything. */
    reason?: (sticker: number) => string;
    onpaint?: (sticker: number, colour: string) => void;
    onface?: (face: number) => void;
    /** Shown in the net's empty corners. */
    above?: Snippet;
    below?: Snippet;
  }
  let { cube, wrong = [], doubtful = [], palette = COLOURS, ...more }: Props = $props();

  /** The column and row of each face, in URFDLB order. */
  const SPOTS = [
    [1, 0],
    [2, 1],
    [1, 1],
    [1, 2],
    [0, 1],
    [3, 1],
  ];
  const NINE = [...Array(9).keys()];
  const cellOf = (sticker: number) => {
    const [column, row] = SPOTS[faceOf(sticker)];
    return [3 * column + (sticker % 3), 3 * row + Math.floor((sticker % 9) / 3)];
  };

  let buttons: HTMLElement[] = $state([]);
  let current = $state(0);
  let isChoosing = $state(false);

  function visit(sticker: number) {
    current = sticker;
    more.onface?.(faceOf(sticker));
  }

  function type(event: KeyboardEvent) {
    const colour = event.key.toUpperCase();
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      const wanted = `${cellOf(current).map((at, way) => at + ARROWS[event.key][way])}`;
      buttons.find((_, sticker) => `${cellOf(sticker)}` === wanted)?.focus();
    } else if (palette.includes(colour)) {
      more.onpaint!(current, colour);
      buttons[current + (current % 9 === 3 ? 2 : 1)]?.focus();
    } else if (!/^[A-Z]$/.test(colour)) return;
    event.preventDefault();
  }

  function choose(colour?: string) {
    isChoosing = false;
    if (colour) more.onpaint!(current, colour);
  }
</script>

<div
  class="net"
  role="group"
  aria-label={words().net}
  style:--plastic={PLASTIC}
  style:--wrong={WRONG}
>
  {#each SPOTS as [column, row], face}
    <div class="face" style:grid-area="{row + 1} / {column + 1}">
      {#each NINE as place}
        {const sticker = $derived(9 * face + place)}
        {const reason = $derived(more.reason?.(sticker) || undefined)}
        <button
          bind:this={buttons[sticker]}
          class={{ wrong: wrong.includes(sticker), doubtful: doubtful.includes(sticker) }}
          data-sticker={sticker}
          aria-label={words().sticker(face, place, words().colours[cube[sticker]])}
          title={reason}
          tabindex={sticker === current ? 0 : -1}
          inert={!more.onpaint}
          onfocus={() => visit(sticker)}
          onclick={() => (visit(sticker), (isChoosing = true))}
          onkeydown={type}
        >
          <Swatch colour={cube[sticker]} />
        </button>
      {/each}
    </div>
  {/each}
  <div class="corner above">{@render more.above?.()}</div>
  <div class="corner below">{@render more.below?.()}</div>
</div>

{#if isChoosing}
  <Ring around={buttons[current]} {palette} current={cube[current]} onchoose={choose} />
{/if}

<style>
  .net {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 3px;
    container-type: inline-size;
  }
  .face {
    display: grid;
    grid-template: repeat(3, 1fr) / repeat(3, 1fr);
    gap: 0.6cqw;
    aspect-ratio: 1;
    padding: 0.8cqw;
    border-radius: 2cqw;
    background: var(--plastic);
    box-shadow: 0 0 0 1px #ffffff14;
  }
  button {
    position: relative;
    border-radius: 1.3cqw;
    font-size: 4cqw;
  }
  button:focus-visible {
    z-index: 2;
  }
  .wrong,
  .doubtful {
    z-index: 1;
  }
  /* The white line keeps the frame apart from a red sticker. */
  .wrong::before {
    position: absolute;
    inset: 0;
    border-radius: inherit;
    box-shadow:
      0 0 0 2.5px var(--wrong),
      inset 0 0 0 1.5px var(--wrong),
      inset 0 0 0 3px #ffffff;
    content: "";
  }
  .doubtful::after {
    position: absolute;
    top: -3px;
    right: -3px;
    width: 15px;
    border-radius: 50%;
    background: #fff3d4;
    box-shadow: 0 0 0 1.5px var(--plastic);
    color: var(--plastic);
    font-size: 12px;
    font-weight: 900;
    line-height: 15px;
    content: "?";
  }
  .corner {
    display: flex;
    flex-direction: column;
    justify-content: center;
    padding-left: 10px;
    contain: size;
  }
  .corner :global(select) {
    display: block;
    width: 100%;
    min-height: 38px;
    padding-block: 4px;
  }
  .above {
    grid-area: 1 / 3 / auto / 5;
  }
  .below {
    grid-area: 3 / 3 / auto / 5;
  }
</style>
