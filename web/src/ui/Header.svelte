<script lang="ts">
  import { fragment } from "../state/address.svelte";
  import { choose, settings, words } from "../state/settings.svelte";
  import IconButton from "./IconButton.svelte";
  import logo from "./logo.svg";
  import Navigation from "./Navigation.svelte";

  const other = $derived(settings().language === "en" ? "ja" : "en");
  let copied = $state(false);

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
  <Navigation />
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
  }
  @media (max-width: 374px) {
    .name {
      gap: 4px;
      font-size: 0.95rem;
    }
    .tools :global(.button) {
      min-width: 38px;
    }
  }
</style>
