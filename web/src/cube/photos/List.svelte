<!-- The photos, small, down the side of the stage. A press shows one large. -->
<script lang="ts">
  import { pages } from "../../state/pages";
  import { words } from "../../state/settings.svelte";
  import { addressOf, pictureOf } from "./pictures";
  import { cornersOf, faultOf } from "./reading.svelte";
  import type { Shot } from "./state";

  let { shots, selected }: { shots: Shot[]; selected: Shot } = $props();

  /** Only the list scrolls, and never the page. */
  function revealSelected(list: HTMLElement) {
    const { offsetTop, offsetHeight } = list.children[shots.indexOf(selected)] as HTMLElement;
    list.scrollTop = offsetTop - (list.clientHeight - offsetHeight) / 2;
  }
</script>

<ol aria-label={words().photoList} {@attach revealSelected}>
  {#each shots as shot, at (shot.id)}
    {const photo = $derived(pictureOf(shot.id))}
    {const needsCare = $derived(!!faultOf(shot) || cornersOf(shot)?.length === 0)}
    <li>
      <button
        aria-label={words().photo(at + 1) + (needsCare ? `, ${words().needsCare}` : "")}
        aria-current={shot === selected}
        onclick={() => pages.cube.selectPhoto(shot.id)}
      >
        {#if photo}<img src={addressOf(photo)} alt="" draggable="false" />{/if}
        <span class={{ needsCare }}>{at + 1}{needsCare ? " !" : ""}</span>
      </button>
    </li>
  {/each}
</ol>

<style>
  ol {
    position: absolute;
    top: calc(var(--gap) + 17px);
    left: 0;
    display: grid;
    gap: 8px;
    width: var(--list-width);
    max-height: calc(100% - 2.2 * var(--gap) - 61px);
    padding: 4px 4px 4px calc(var(--gap) * 0.7);
    overflow-y: auto;
    scrollbar-width: thin;
  }
  button {
    position: relative;
    display: block;
    width: 100%;
    aspect-ratio: 1;
    border-radius: 12px;
    background: var(--sunk);
  }
  [aria-current="true"] {
    box-shadow:
      0 0 0 2px var(--card),
      0 0 0 4px var(--accent);
  }
  img {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    object-fit: cover;
  }
  span {
    position: absolute;
    top: 0;
    left: 0;
    padding: 0 6px;
    border-radius: 11px 0 8px;
    background: var(--tint);
    color: var(--accent);
    font-size: 0.75rem;
    font-weight: 850;
  }
  .needsCare {
    background: var(--bad);
    color: var(--card);
  }
</style>
