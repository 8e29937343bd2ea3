<!-- The rule behind the moves of a step. -->
<script lang="ts">
  import { say, words } from "../state/settings.svelte";
  import type { RuleWords } from "../transport/protocol";

  /** `left` is how many of the step's moves come after this one. */
  let { rule, left }: { rule: RuleWords; left: number } = $props();

  const all = $derived(rule.sequence.length);
</script>

{#if rule.warning.en}<p class="warning">{say(rule.warning)}</p>{/if}
<dl>
  {#each ["look", "hold", "do", "see"] as const as part}
    {#if rule[part].en}
      <dt class={{ now: part === (left < all ? "do" : "hold") }}>{words().ruleParts[part]}</dt>
      <dd>
        {part === "do" && rule.name.en
          ? words().inSequence(say(rule.name), Math.max(0, all - left), all)
          : say(rule[part])}
      </dd>
    {/if}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 3px 10px;
    color: var(--ink);
  }
  dt {
    color: var(--soft);
    font-weight: 800;
    white-space: nowrap;
  }
  .now {
    color: var(--accent);
  }
  .warning {
    margin-bottom: 6px;
    padding: 4px 10px;
    border-radius: 10px;
    background: var(--warn-tint);
    color: var(--warn);
    font-weight: 700;
  }
</style>
