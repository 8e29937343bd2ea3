<!-- The four ways to give a cube. -->
<script lang="ts">
  import { places } from "../state/address.svelte";
  import { freshPlace } from "../state/links";
  import { settings, words } from "../state/settings.svelte";
  import type { Entered } from "../transport/protocol";
  import { IS_SITE, task } from "../transport/task.svelte";
  import Icon, { type IconName } from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Typed from "../ui/Typed.svelte";
  import { unpainted } from "./colours";

  interface Props {
    enter: (cube: string, more?: Partial<Entered>) => void;
    go: (screen: string) => void;
  }
  let { enter, go }: Props = $props();

  const [reading, scrambling] = [task("cube/read"), task("cube/scramble")];
  const { scheme } = $derived(settings());
  const use = (entered?: Entered) => entered && enter(entered.cube, entered);
  let isPasting = $state(false);
</script>

{#snippet way(icon: IconName, [name, note]: string[], onclick: () => void, isOpen = false)}
  <button class="card-choice" aria-current={isOpen} {onclick}>
    <span class="icon"><Icon name={icon} size={26} /></span>
    <span><b>{name}</b><span class="small soft">{note}</span></span>
  </button>
{/snippet}

<div class="stack welcome">
  <Title text={words().welcome} />
  <p class="soft">{words().welcomeNote}</p>
</div>

<div class="stack ways">
  {#if !IS_SITE}{@render way("camera", words().ways.photos, () => go("photos"))}{/if}
  {@render way("paint", words().ways.paint, () => enter(unpainted(scheme)))}
  {@render way("paste", words().ways.paste, () => (isPasting = !isPasting), isPasting)}
  {#if isPasting}
    <Typed
      label={words().pasteLabel}
      example="F R2 U' B L D2"
      action={words().useThis}
      focused
      onsubmit={(text) => reading.run({ text, scheme }).then(use)}
    />
    <Status task={reading} doing={words().opening} />
  {/if}
  {@render way("dice", words().ways.random, () => scrambling.run({ scheme }).then(use))}
  <Status task={scrambling} />
  {#if IS_SITE}{@render way("camera", words().ways.noPhotos, () => go("photos"))}{/if}
  {#if places.cube.cube !== freshPlace("cube").cube}
    <button class="button large primary" onclick={() => go("check")}>
      {words().goOn}<Icon name="next" />
    </button>
  {/if}
</div>

<style>
  @media (min-width: 821px) {
    .welcome {
      margin: auto 0 8px;
    }
    .welcome :global(h1) {
      font-size: 2.2rem;
    }
    .ways {
      gap: 12px;
      margin-bottom: auto;
    }
  }
  .card-choice {
    display: flex;
    gap: 14px;
    align-items: center;
    padding: calc(var(--gap) * 0.8);
  }
  .icon {
    display: grid;
    flex: none;
    place-content: center;
    width: 48px;
    height: 48px;
    border-radius: 14px;
    background: var(--tint);
    color: var(--accent);
  }
  b {
    display: block;
    font-size: 1.1rem;
    font-weight: 800;
    line-height: 1.3;
  }
</style>
