<!-- Undo, by button or Ctrl+Z, for as long as this is shown. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import IconButton from "./IconButton.svelte";
  import { isUndo } from "./keys";

  let { past, onundo }: { past: unknown[]; onundo: () => void } = $props();

  function type(event: KeyboardEvent) {
    if (!isUndo(event)) return;
    // Otherwise the browser would also undo the last typing, wherever that was.
    event.preventDefault();
    if (past.length) onundo();
  }
</script>

<svelte:window onkeydown={type} />

<IconButton icon="undo" label={words().undo} disabled={!past.length} onclick={() => onundo()} />
