<!-- A button that takes a photo, or that chooses files. -->
<script lang="ts">
  import type { ClassValue } from "svelte/elements";
  import { IS_SITE } from "../../transport/task.svelte";
  import Icon from "../../ui/Icon.svelte";
  import { files } from "./files.svelte";

  interface Props {
    label: string;
    /** Some phones offer no camera unless it is asked for by name, and then offer nothing else. */
    usesCamera: boolean;
    /** The id of the photo that it takes again. */
    replaces?: string;
    /** Whether only its icon is drawn. */
    isBrief?: boolean;
    class?: ClassValue;
  }
  let { label, usesCamera, replaces, isBrief = false, class: look }: Props = $props();

  /** The browser's dialog may outlast this button, when another photo arrives. So does this. */
  function listen(input: HTMLInputElement) {
    const replaced = replaces;
    input.onchange = () => {
      files.pick([...input.files!], replaced);
      input.value = "";
    };
  }
</script>

<label class={["button", { icon: isBrief }, look]} title={isBrief ? label : undefined}>
  <!-- An iPhone hands over a JPEG unless HEIC is asked for. -->
  <input
    class="unseen"
    type="file"
    accept={IS_SITE || usesCamera ? "image/*" : "image/*,.heic"}
    capture={usesCamera ? "environment" : undefined}
    multiple={!usesCamera && !replaces}
    {@attach listen}
  />
  <Icon name={usesCamera ? "camera" : "picture"} /><span class={{ unseen: isBrief }}>{label}</span>
</label>

<style>
  label {
    position: relative;
  }
</style>
