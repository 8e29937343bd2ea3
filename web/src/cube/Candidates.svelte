<!-- Several cubes fit the photos, and the user says which is theirs. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Title from "../ui/Title.svelte";
  import Hold from "./Hold.svelte";
  import Net from "./Net.svelte";
  import { hasCornerPhotos, type Puzzle } from "./puzzles";
  import { doubtsIn } from "./state";

  type Props = { puzzle: Puzzle; candidates: string[]; onback: () => void };
  let { puzzle, candidates, onback }: Props = $props();

  const page = pages.cube;
  const { present } = $derived(page.state);
  const { cube } = $derived(present);
</script>

<Title text={words().whichCube} {onback} />
<Notice tone="warn">{words().severalFit}</Notice>
<div class="candidates" role="group" aria-label={words().whichCube}>
  {#each candidates as each, at}
    <button
      class="card-choice"
      aria-current={each === cube}
      onclick={() => page.showCandidate(each)}
    >
      {words().candidate(at + 1)}
    </button>
  {/each}
</div>
<div class="net-room" style:--rest="520px">
  <Net {puzzle} {cube} doubtful={doubtsIn(present)}>
    {#snippet above()}<Hold {puzzle} {cube} />{/snippet}
  </Net>
</div>
<button class="button large primary" onclick={() => page.acceptCandidate()}>
  {words().thisIsMine}<Icon name="next" />
</button>
{#if hasCornerPhotos(puzzle) && present.asScanned}
  <button class="button" onclick={() => page.go("photos")}>
    <Icon name="camera" />{words().addCornerPhoto}
  </button>
{/if}

<style>
  .candidates {
    display: flex;
    flex-wrap: wrap;
    gap: 5px;
  }
  .card-choice {
    flex: 1 0 auto;
    min-height: 44px;
    padding: 0 10px;
    border-radius: 12px;
    font-weight: 800;
    text-align: center;
  }
</style>
