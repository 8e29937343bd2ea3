<!-- Locks the 3D cube's layers against turning, or unlocks them. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import IconButton from "../ui/IconButton.svelte";

  let { isLocked, onlock }: { isLocked: boolean; onlock: (isLocked: boolean) => void } = $props();
</script>

<IconButton
  icon={isLocked ? "locked" : "unlocked"}
  label={isLocked ? words().unlock : words().lock}
  onclick={() => onlock(!isLocked)}
/>
