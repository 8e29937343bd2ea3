<!-- The colours in a ring around a sticker. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { innerWidth } from "svelte/reactivity/window";
  import { words } from "../state/settings.svelte";
  import { ARROWS } from "../ui/keys";
  import Swatch from "./Swatch.svelte";

  interface Props {
    around: HTMLElement;
    palette: string;
    current: string;
    /** Shown beside the ring, to repeat any text that the ring covers. */
    caption?: Snippet;
    onchoose: (colour?: string) => void;
  }
  let { around, palette, current, caption, onchoose }: Props = $props();

  const [RADIUS, BUTTON] = [54, 44];
  const OUTER = RADIUS + BUTTON / 2 + 6;

  // At the edge of a phone's screen, the ring moves in so that all of it can be reached.
  const inside = (at: number, size: number) => Math.max(OUTER, Math.min(size - OUTER, at));
  const box = $derived.by(() => {
    void innerWidth.current; // the sticker moves when a phone is turned
    return around.getBoundingClientRect();
  });
  let buttons: HTMLElement[] = $state([]);
  let dialog: HTMLDialogElement;

  $effect(() => {
    dialog.showModal();
    buttons[Math.max(0, palette.indexOf(current))].focus();
  });

  function choose(colour?: string) {
    dialog.close();
    onchoose(colour);
  }

  function type(event: KeyboardEvent) {
    const [right, down] = ARROWS[event.key] ?? [0, 0];
    const at = buttons.indexOf(event.target as HTMLElement);
    event.stopPropagation();
    if (right || down) buttons.at((at + right + down) % buttons.length)!.focus();
    else if (palette.includes(event.key.toUpperCase())) choose(event.key.toUpperCase());
    else return;
    event.preventDefault();
  }
</script>

<dialog
  bind:this={dialog}
  aria-label={words().chooseColour}
  style:left="{inside(box.x + box.width / 2, document.documentElement.clientWidth)}px"
  style:top="{inside(box.y + box.height / 2, innerHeight)}px"
  style:--outer="{OUTER}px"
  style:--button="{BUTTON}px"
  onclick={(event) => event.target === dialog && choose()}
  oncancel={() => choose()}
  onkeydown={type}
>
  {#each palette as colour, at}
    {const angle = $derived((2 * Math.PI * at) / palette.length)}
    <button
      bind:this={buttons[at]}
      aria-label={words().colours[colour]}
      title={words().colours[colour]}
      style:translate="{RADIUS * Math.sin(angle)}px {-RADIUS * Math.cos(angle)}px"
      onclick={() => choose(colour)}
    >
      <Swatch {colour} />
    </button>
  {/each}
  {#if caption}
    <div class={["caption small", { above: box.y > innerHeight / 2 }]}>{@render caption()}</div>
  {/if}
</dialog>

<style>
  dialog {
    position: fixed;
    width: calc(2 * var(--outer));
    height: calc(2 * var(--outer));
    padding: 0;
    overflow: visible;
    border: 0;
    border-radius: 50%;
    background: radial-gradient(circle, transparent 25px, var(--card) 26px);
    box-shadow:
      0 0 0 1px var(--line),
      0 10px 36px #00000066;
    translate: -50% -50%;
  }
  dialog::backdrop {
    background: none;
  }
  .caption {
    position: absolute;
    top: calc(100% + 4px);
    left: 50%;
    width: min-content;
    padding: 6px 10px;
    border-radius: 12px;
    background: var(--card);
    box-shadow: inherit;
    color: var(--ink);
    translate: -50%;
  }
  .above {
    top: auto;
    bottom: calc(100% + 4px);
  }
  button {
    position: absolute;
    inset: calc(50% - var(--button) / 2);
    border-radius: 50%;
    box-shadow: 0 0 0 1.5px #17181c44;
    transition: scale 0.1s;
  }
  button:hover {
    scale: 1.1;
  }
</style>
