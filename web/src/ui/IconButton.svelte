<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import Icon, { type IconName } from "./Icon.svelte";

  type Props = HTMLButtonAttributes & { icon: IconName; label: string };
  let { icon, label, class: look, ...rest }: Props = $props();
</script>

<button class={["button icon", look]} aria-label={label} title={label} {...rest}>
  <Icon name={icon} />
</button>
