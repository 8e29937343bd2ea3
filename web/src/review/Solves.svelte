<!-- Chooses among the solves of a csTimer export, while one of them is being reviewed. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import Menu from "../ui/Menu.svelte";
  import { exported } from "./exported.svelte";
  import { isSame, type Solve } from "./state";

  const page = pages.review;
  const texts = $derived(words().review);
  const isShown = (solve: Solve) => isSame(solve, page.state.asked);
  const at = $derived(exported().findIndex(({ solves }) => solves.some(isShown)));
</script>

{#if at >= 0}
  {const { solves, count } = $derived(exported()[at])}
  <div>
    <Menu
      label={texts.session}
      value={at}
      options={exported().map(({ name }, at) => [at, texts.sessionNamed(name)])}
      onchoose={(at) => page.review(exported()[Number(at)].solves[0])}
    />
    <Menu
      label={texts.solve}
      value={solves.findIndex(isShown)}
      options={solves.map(({ number, result }, at) => [at, texts.solveNamed(number, result)])}
      onchoose={(at) => page.review(solves[Number(at)])}
    />
    {#if solves.length < count}<p class="small soft">{texts.listed(solves.length, count)}</p>{/if}
  </div>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 6px 8px;
  }
  p {
    grid-column: 1 / -1;
  }
</style>
