<script lang="ts">
  import { address, fragment, showPage } from "../state/address.svelte";
  import { PAGES, type Page } from "../state/links";
  import { choose, settings, words } from "../state/settings.svelte";
  import IconButton from "./IconButton.svelte";
  import logo from "./logo.svg";

  const other = $derived(settings().language === "en" ? "ja" : "en");
  let copied = $state(false);

  /** A plain click goes on with the page's work. Following the link would open it afresh. */
  function show(event: MouseEvent, page: Page) {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    showPage(page);
  }

  async function share() {
    const link = new URL(fragment(), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      copied = true;
      setTimeout(() => (copied = false), 2000);
    } catch {
      // A phone on the home network has no HTTPS, and so no clipboard.
      prompt(words().copyLink, link);
    }
  }
</script>

<header>
  <span class="name"><img src={logo} alt="" width="28" height="28" />unshuffle</span>
  <nav>
    {#each PAGES as page}
      <a
        href={fragment(page)}
        aria-current={page === address.page ? "page" : undefined}
        onclick={(event) => show(event, page)}
      >
        {words().pages[page]}
      </a>
    {/each}
  </nav>
  <div class="tools">
    <IconButton
      class="quiet"
      icon={copied ? "check" : "link"}
      label={words().copyLink}
      onclick={share}
    />
    <IconButton
      class="quiet"
      icon="letters"
      label={words().showLetters}
      aria-pressed={settings().letters}
      onclick={() => choose({ letters: !settings().letters })}
    />
    <IconButton
      class="quiet"
      icon={settings().dark ? "sun" : "moon"}
      label={settings().dark ? words().lightTheme : words().darkTheme}
      onclick={() => choose({ dark: !settings().dark })}
    />
    <button
      class="button quiet small language"
      lang={other}
      onclick={() => choose({ language: other })}
    >
      {{ en: "English", ja: "日本語" }[other]}
    </button>
  </div>
  <p class="toast" role="status" hidden={!copied}>{words().linkCopied}</p>
</header>

<style>
  header {
    display: grid;
    grid-template-columns: 1fr auto 1fr;
    gap: 4px 0;
    align-items: center;
  }
  .name {
    display: flex;
    gap: 8px;
    align-items: center;
    font-size: 1.3rem;
    font-weight: 900;
    letter-spacing: -0.02em;
    white-space: nowrap;
  }
  nav {
    display: flex;
    padding: 4px;
    border-radius: 16px;
    background: color-mix(in srgb, var(--line) 45%, transparent);
  }
  a {
    flex: auto;
    padding: 7px 20px;
    border-radius: 12px;
    color: var(--soft);
    font-weight: 750;
    text-align: center;
    text-decoration: none;
    white-space: nowrap;
  }
  a[aria-current] {
    background: var(--raised);
    box-shadow: var(--lift);
    color: var(--ink);
  }
  .tools {
    display: flex;
    justify-self: end;
  }
  .language {
    padding: 0 6px;
  }
  .toast {
    position: fixed;
    top: 64px;
    right: var(--gap);
    z-index: 3;
    padding: 10px 16px;
    border-radius: 12px;
    background: var(--ink);
    color: var(--page);
    font-weight: 700;
  }
  @media (max-width: 820px) {
    header {
      grid-template-columns: 1fr auto;
    }
    nav {
      grid-area: 2 / 1 / auto / -1;
    }
    a {
      padding: 9px 2px;
    }
  }
  @media (max-width: 374px) {
    .name {
      gap: 4px;
      font-size: 0.95rem;
    }
    .tools :global(.button) {
      min-width: 38px;
    }
    a {
      font-size: 0.875rem;
    }
  }
</style>
