<script lang="ts">
  import ColoursPage from "./colours/ColoursPage.svelte";
  import CubePage from "./cube/CubePage.svelte";
  import FinderPage from "./finder/FinderPage.svelte";
  import LearnPage from "./learn/LearnPage.svelte";
  import ReviewPage from "./review/ReviewPage.svelte";
  import TilesPage from "./slide/TilesPage.svelte";
  import TreePage from "./slide/TreePage.svelte";
  import { address, keepAddress } from "./state/address.svelte";
  import { settings, words } from "./state/settings.svelte";
  import TrainPage from "./train/TrainPage.svelte";
  import Header from "./ui/Header.svelte";
  import Notice from "./ui/Notice.svelte";

  const PAGES = {
    cube: CubePage,
    learn: LearnPage,
    finder: FinderPage,
    colours: ColoursPage,
    review: ReviewPage,
    train: TrainPage,
    tiles: TilesPage,
    tree: TreePage,
  };
  const Page = $derived(PAGES[address.page]);

  keepAddress();

  $effect(() => {
    document.documentElement.lang = settings().language;
    document.documentElement.dataset.theme = settings().dark ? "dark" : "light";
    document.title = `${words().pages[address.page]} · unshuffle`;
  });
</script>

<div class="app">
  <Header />
  {#if address.fault}
    <Notice tone="bad">
      {words().linkFaults[address.fault]}
      <button class="button" onclick={() => (address.fault = "")}>{words().close}</button>
    </Notice>
  {/if}
  <Page />
</div>

<style>
  .app {
    display: flex;
    flex-direction: column;
    gap: calc(var(--gap) * 0.6);
    max-width: 1400px;
    min-height: 100dvh;
    margin: auto;
    padding: calc(var(--gap) * 0.6) var(--gap) var(--gap);
  }
  @media (min-width: 821px) {
    .app {
      height: 100dvh;
      min-height: 340px;
      max-height: 1000px;
    }
  }
</style>
