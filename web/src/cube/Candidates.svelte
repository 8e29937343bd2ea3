<!-- Several cubes fit the photos, and the user says which is theirs. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import Icon from "../ui/Icon.svelte";
  import IconButton from "../ui/IconButton.svelte";
  import Notice from "../ui/Notice.svelte";
  import Title from "../ui/Title.svelte";
  import Hold from "./Hold.svelte";
  import Net from "./Net.svelte";
  import { hasCornerPhotos, type Puzzle } from "./puzzles";

  type Props = { puzzle: Puzzle; candidates: string[]; onback: () => void };
  let { puzzle, candidates, onback }: Props = $props();

  const page = pages.cube;
  const { present } = $derived(page.state);
  const { cube } = $derived(present);
  const at = $derived(candidates.indexOf(cube));

  const show = (next: number) => page.showCandidate(candidates.at(next % candidates.length)!);
</script>

<Title text={words().whichCube} {onback} />
<Notice tone="warn">{words().severalFit}</Notice>
<div class="row">
  <IconButton icon="previous" label={words().previous} onclick={() => show(at - 1)} />
  <b class="grow" aria-live="polite">{words().candidate(at + 1, candidates.length)}</b>
  <IconButton icon="next" label={words().next} onclick={() => show(at + 1)} />
</div>
<div class="net-room" style:--rest="520px">
  <Net {puzzle} {cube}>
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
  b {
    text-align: center;
  }
</style>
