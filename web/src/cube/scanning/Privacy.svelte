<!-- Where the pictures go. A phone that came by `--lan` sends them to the user's computer. -->
<script lang="ts">
  import { words } from "../../state/settings.svelte";
  import { IS_SITE } from "../../transport/task.svelte";
  import Icon from "../../ui/Icon.svelte";

  let { of }: { of: "photos" | "video" } = $props();

  const isLocal = IS_SITE || ["127.0.0.1", "localhost"].includes(location.hostname);
</script>

<p class="small soft">
  <Icon name="locked" size={18} />{words().privacy[of][isLocal ? "device" : "network"]}
</p>

<style>
  p {
    display: flex;
    gap: 6px;
  }
</style>
