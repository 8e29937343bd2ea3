<!-- Undo, by button or Ctrl+Z, for as long as this is shown. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import IconButton from "./IconButton.svelte";
  import { isUndo } from "./keys";

  let { history }: { history: { canUndo: boolean; undo: () => void } } = $props();
</script>

<svelte:window onkeydown={(event) => isUndo(event) && history.undo()} />

<IconButton icon="undo" label={words().undo} disabled={!history.canUndo} onclick={history.undo} />
