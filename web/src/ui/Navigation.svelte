<!-- The links to the pages, in the header's grid. -->
<script lang="ts">
  import { address, fragment, showPage } from "../state/address.svelte";
  import type { Page } from "../state/links";
  import { SECTIONS, type Section } from "../state/sections";
  import { words } from "../state/settings.svelte";

  const open = $derived(SECTIONS.find(({ pages }) => pages.includes(address.page))!);
  /** A section opens at the page where it was left. */
  const leftAt: Partial<Record<Section["name"], Page>> = $state({});
  $effect(() => void (leftAt[open.name] = address.page));

  /** A plain click goes on with the page's work. Following the link would open it afresh. */
  function show(event: MouseEvent, page: Page) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    showPage(page);
  }
</script>

{#snippet link(page: Page, name: string, current?: "page" | "true")}
  <a href={fragment(page)} aria-current={current} onclick={(event) => show(event, page)}>{name}</a>
{/snippet}

<nav class="sections">
  {#each SECTIONS as { name, pages, hasRow }}
    {const current = $derived(hasRow ? "true" : "page")}
    {@render link(
      leftAt[name] ?? pages[0],
      words().pages[name],
      name === open.name ? current : undefined,
    )}
  {/each}
</nav>
{#if open.hasRow}
  <nav class="second-row" aria-label={words().pages[open.name]}>
    {#each open.pages as page}
      {@render link(page, words().pages[page], page === address.page ? "page" : undefined)}
    {/each}
  </nav>
{/if}

<style>
  nav {
    display: flex;
  }
  a {
    color: var(--soft);
    font-weight: 750;
    text-align: center;
    text-decoration: none;
    white-space: nowrap;
  }
  .sections {
    padding: 4px;
    border-radius: 16px;
    background: color-mix(in srgb, var(--line) 45%, transparent);
  }
  .sections a {
    flex: auto;
    padding: 7px clamp(12px, 1.7vw, 20px);
    border-radius: 12px;
  }
  .sections [aria-current] {
    background: var(--raised);
    box-shadow: var(--lift);
    color: var(--ink);
  }
  /* It reaches into the gap below the header, and so takes 36px of the screen. */
  .second-row {
    grid-area: 2 / 1 / auto / -1;
    justify-content: center;
    margin: -4px 0;
  }
  .second-row a {
    padding: 0 14px;
    font-size: 0.95rem;
    line-height: 40px;
  }
  .second-row [aria-current] {
    color: var(--accent);
    text-decoration: underline 3px;
    text-underline-offset: 8px;
  }
  :global(:root:has(.second-row)) {
    --second-row: 36px;
  }
  @media (max-width: 820px) {
    .sections {
      grid-area: 2 / 1 / auto / -1;
    }
    .sections a {
      padding: 9px 2px;
    }
    .second-row {
      grid-row: 3;
    }
    .second-row a {
      flex: auto;
      padding: 0 2px;
    }
  }
  @media (max-width: 374px) {
    nav:is(.sections, .second-row) a {
      font-size: 0.875rem;
    }
  }
</style>
