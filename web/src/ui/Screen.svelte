<!-- The puzzle on a stage, beside a panel or, on a phone, above it. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  interface Props {
    stage: Snippet;
    /** Buttons in the stage's corner. */
    tools?: Snippet;
    /** A reminder in its other corner. */
    legend?: Snippet;
    tip?: string;
    /** How much of a phone's screen the stage gets. A picture fills the stage to its edges. */
    room?: "none" | "small" | "reading" | "medium" | "square" | "picture" | "large picture";
    children: Snippet;
  }
  let { stage, tools, legend, tip, room = "medium", children }: Props = $props();
</script>

<main>
  <section class="stage {room}">
    <div class="puzzle">{@render stage()}</div>
    <div class="tools">{@render tools?.()}</div>
    <div class="legend">{@render legend?.()}</div>
    <p class="tip small soft">{tip}</p>
  </section>
  <section class="panel">{@render children()}</section>
</main>

<style>
  main {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) clamp(420px, 40%, 520px);
    gap: var(--gap);
    min-height: 0;
  }
  section {
    position: relative;
    display: flex;
    flex-direction: column;
    border-radius: 24px;
  }
  .stage {
    background: var(--stage);
    font-size: 1rem;
  }
  .puzzle {
    position: relative;
    flex: 1;
    margin-top: 16px;
  }
  .tools {
    --sunk: var(--card);
    position: absolute;
    top: calc(var(--gap) * 0.7);
    right: calc(var(--gap) * 0.7);
    display: flex;
    flex-direction: column;
    gap: 8px;
    align-items: flex-end;
  }
  .legend {
    position: absolute;
    top: var(--gap);
    left: var(--gap);
    width: min-content;
    pointer-events: none;
  }
  .tip {
    min-height: 44px;
    padding: 0 24px 14px;
    color: color-mix(in srgb, var(--ink) 78%, transparent);
    text-align: center;
    text-wrap: balance;
  }
  .picture {
    overflow: hidden;
  }
  .picture .puzzle {
    margin: 0;
  }
  .picture .tip {
    display: none;
  }
  .panel {
    gap: 16px;
    padding: 24px;
    overflow-y: auto;
    background: var(--card);
    box-shadow: var(--lift);
  }
  .panel > :global(*) {
    flex-shrink: 0;
  }
  @media (max-width: 820px) {
    main {
      grid-template: auto 1fr / minmax(0, 1fr);
    }
    .stage {
      height: clamp(150px - var(--second-row), 100svh - 420px - var(--second-row), 420px);
    }
    /* It leaves room for a rule's words under the buttons. */
    .stage.reading {
      height: clamp(150px, 100svh - 480px, 340px);
    }
    .stage.none {
      display: none;
    }
    .none + .panel {
      grid-row: 1 / -1;
    }
    .stage.small {
      height: 176px;
    }
    .stage.square {
      height: min(100vw - 2 * var(--gap), 46svh);
    }
    .stage.picture {
      height: clamp(230px, 100svh - 410px, 480px);
    }
    .stage.large {
      height: clamp(250px, 100svh - 200px, 100vw + 80px);
    }
    .puzzle {
      margin: 4px 0;
    }
    .legend {
      font-size: 0.75rem;
    }
    .tip {
      display: none;
    }
    .panel {
      gap: 14px;
      padding: 16px 12px;
      overflow: visible;
    }
  }
</style>
