<script lang="ts">
  import type { Snippet } from "svelte";
  import Icon from "./Icon.svelte";

  const ICONS = { good: "check", warn: "warning", bad: "warning", plain: "bulb" } as const;
  let { tone, children }: { tone: keyof typeof ICONS; children: Snippet } = $props();
</script>

<div class="notice {tone}" role={tone === "bad" ? "alert" : "status"}>
  <Icon name={ICONS[tone]} />
  <div class="body">{@render children()}</div>
</div>

<style>
  .notice {
    --sunk: var(--card);
    display: flex;
    gap: 10px;
    padding: 11px 14px;
    border-radius: 14px;
    background: var(--tint);
    color: var(--accent);
  }
  .body {
    display: grid;
    flex: 1;
    gap: 6px;
    justify-items: start;
    min-width: 0;
    color: var(--ink);
    font-size: 0.95rem;
    font-weight: 600;
  }
  .good {
    background: var(--good-tint);
    color: var(--good);
  }
  .warn {
    background: var(--warn-tint);
    color: var(--warn);
  }
  .bad {
    background: var(--bad-tint);
    color: var(--bad);
  }
</style>
