<!-- The sheet to print, as Python writes it. -->
<script lang="ts">
  import { settings, words } from "../state/settings.svelte";
  import { query } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";

  interface Props {
    learner: { scheme: string; left_handed: boolean };
    onback: () => void;
  }
  let { learner, onback }: Props = $props();

  /** In pixels. The frame is drawn at the width of paper, and shrunk to fit. */
  const PAPER = 800;

  const sheet = query("learn/sheet", () => ({ language: settings().language, ...learner }));
  const html = $derived(sheet.reply?.html);
  let frame = $state<HTMLIFrameElement>();
  let [width, height] = $state([PAPER, 0]);
  const scale = $derived(Math.min(1, width / PAPER));
</script>

<main class="stack">
  <Title text={words().sheet} {onback} />
  <Status task={sheet} doing={words().opening} oncancel={false} />
  {#if html}
    <div class="row">
      <button class="button grow primary" onclick={() => frame?.contentWindow?.print()}>
        {words().print}
      </button>
      <a
        class="button grow"
        download="unshuffle-beginner.html"
        href="data:text/html;charset=utf-8,{encodeURIComponent(html)}"
      >
        {words().saveSheet}
      </a>
    </div>
    <div class="paper" bind:clientWidth={width}>
      <div style:height="{height * scale}px">
        <iframe
          bind:this={frame}
          title={words().sheet}
          sandbox="allow-same-origin allow-modals"
          srcdoc={html}
          width={PAPER}
          {height}
          style:scale
          onload={() => (height = frame!.contentDocument!.body.offsetHeight)}
        ></iframe>
      </div>
    </div>
  {/if}
</main>

<style>
  main {
    width: min(100%, 820px);
    min-height: 0;
    margin-inline: auto;
  }
  .row {
    --sunk: var(--card);
  }
  a {
    color: inherit;
    text-decoration: none;
  }
  .paper {
    overflow: hidden auto;
    border-radius: 8px;
    background: #fff;
    box-shadow: var(--lift);
  }
  .paper div {
    overflow: hidden;
  }
  iframe {
    border: 0;
    transform-origin: 0 0;
  }
</style>
