<!-- A screen's heading. It takes the focus that a change of screen would otherwise drop. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { words } from "../state/settings.svelte";
  import IconButton from "./IconButton.svelte";

  let { text, onback, children }: { text: string; onback?: () => void; children?: Snippet } =
    $props();

  function takeFocus(heading: HTMLElement) {
    const isDropped = document.activeElement === document.body;
    if (isDropped && navigator.userActivation?.hasBeenActive)
      heading.focus({ preventScroll: true });
  }
</script>

<div>
  {#if onback}<IconButton icon="back" label={words().back} onclick={onback} />{/if}
  <h1 class="grow" tabindex="-1" {@attach takeFocus}>{text}</h1>
  {@render children?.()}
</div>

<style>
  div {
    display: flex;
    gap: 12px;
    align-items: center;
  }
</style>
