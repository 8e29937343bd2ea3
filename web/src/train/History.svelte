<!-- Exports, imports and clears the history. -->
<script lang="ts">
  import { words } from "../state/settings.svelte";
  import Notice from "../ui/Notice.svelte";
  import type { ImportFault } from "./attempts";
  import { log } from "./log.svelte";

  /** The browser needs a moment to start a download, after which the blob may go. */
  const DOWNLOAD_TIME = 60_000;
  const text = $derived(words().train);
  let outcome = $state<number | ImportFault>();

  function download() {
    const href = URL.createObjectURL(new Blob([log.export()], { type: "application/json" }));
    const download = `unshuffle-train-${new Date().toISOString().slice(0, 10)}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
  }

  async function open({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const file = input.files?.[0];
    input.value = ""; // or the same file couldn't be chosen again
    if (file) outcome = await log.import(file);
  }

  function clear() {
    if (!confirm(text.confirmClear(log.attempts.length))) return;
    log.clear();
    outcome = undefined;
  }
</script>

<details>
  <summary>{text.history(log.attempts.length)}</summary>
  <div class="stack">
    <p class="small soft">{text.historyNote}</p>
    <div class="row">
      <button class="button" disabled={!log.attempts.length} onclick={download}>
        {text.export}
      </button>
      <label class="button">
        {text.import}<input
          class="unseen"
          type="file"
          accept=".json,application/json"
          onchange={open}
        />
      </label>
      <button class="button quiet" disabled={!log.attempts.length} onclick={clear}>
        {text.clear}
      </button>
    </div>
    {#if typeof outcome === "number"}
      <Notice tone="good">{text.imported(outcome)}</Notice>
    {:else if outcome}
      <Notice tone="bad">{text.importFaults[outcome]} {text.nothingChanged}</Notice>
    {/if}
  </div>
</details>
