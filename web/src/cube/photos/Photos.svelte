<!-- From two photos, or six, to a cube. They live only in this page's memory. -->
<script lang="ts" module>
  import type { Photo, Point } from "../../transport/protocol";

  type Shot = { photo: Photo; placed?: Point[] };
  /** Kept out here, so that they are still there on coming back from the net. */
  let shots = $state.raw<(Shot | undefined)[]>([undefined, undefined]);
</script>

<script lang="ts">
  import { say, words } from "../../state/settings.svelte";
  import { command, IS_SITE, query } from "../../transport/task.svelte";
  import Icon from "../../ui/Icon.svelte";
  import IconButton from "../../ui/IconButton.svelte";
  import Notice from "../../ui/Notice.svelte";
  import Status from "../../ui/Status.svelte";
  import Title from "../../ui/Title.svelte";
  import Slot from "./Slot.svelte";

  interface Props {
    onback: () => void;
    onread: (cube: string, doubtful: number[]) => void;
  }
  let { onback, onread }: Props = $props();

  const isFaceOn = $derived(shots.length === 6);
  const taken = $derived(shots.filter((shot) => shot !== undefined));
  const isComplete = $derived(taken.length === shots.length);

  const opening = command("photos/open");
  // One corner photo is read at once, so that a poor one can be retaken before the cube is moved.
  const scanning = query(
    "photos/scan",
    () => {
      if (!taken.length || (isFaceOn && !isComplete)) return;
      const photos = taken.map(({ photo }) => photo.picture);
      return { photos, corners: taken.map(({ placed }) => placed ?? null) };
    },
    { remembers: false },
  );
  const scanned = $derived(scanning.reply);

  const base64 = (file: File) =>
    new Promise<string>((resolve) => {
      const reader = new FileReader();
      reader.onloadend = () => resolve(`${reader.result}`.split(",")[1] ?? "");
      reader.readAsDataURL(file);
    });

  function startOver(count: number) {
    shots = Array(count).fill(undefined);
  }

  async function add(files: File[], index: number) {
    if (files.length > 2 && !isFaceOn) startOver(6);
    const first = files.length >= shots.length ? 0 : index;
    for (const [at, file] of files.slice(0, shots.length).entries()) {
      await opening.run({ name: file.name, photo: await base64(file) }, (photo) => {
        shots = shots.with((first + at) % shots.length, { photo });
      });
      if (!opening.reply) return;
    }
  }

  const ignore = (event: Event) => event.preventDefault();
</script>

<!-- A photo dropped beside its place would otherwise replace the page. -->
<svelte:window ondragover={ignore} ondrop={ignore} />

<main class={{ isBrief: IS_SITE }}>
  <Title text={words().photosTitle} {onback}>
    {#if taken.length}<IconButton
        icon="restart"
        label={words().startOver}
        onclick={() => startOver(shots.length)}
      />{/if}
  </Title>
  {#if IS_SITE}
    <p>{words().photosNeedApp}</p>
    <pre>unshuffle app</pre>
    <p class="soft">{words().paintInstead}</p>
  {:else}
    <ol class={{ isFaceOn }}>
      {#each shots as shot, index}
        <Slot
          {index}
          {isFaceOn}
          {...shot}
          grid={shot && scanned?.grids[taken.indexOf(shot)]}
          onfiles={(files) => add(files, index)}
          onmove={(placed) => (shots = shots.with(index, { ...shot!, placed }))}
        />
      {/each}
    </ol>
    <footer>
      <div class="stack grow">
        <Status
          task={opening.busy || opening.failure ? opening : scanning}
          doing={words().readingPhotos}
          resumable
        />
        {#if scanned?.problems.length && !scanning.busy}
          <Notice tone={isComplete && !scanned.cube ? "bad" : "warn"}>
            {#each scanned.problems as { message }}<p>{say(message)}</p>{/each}
            {#if isComplete}<p class="small">{say(scanned.advice)}</p>{/if}
          </Notice>
        {:else if scanned?.cube && !scanning.busy}
          <Notice tone="good">{words().photosRead} {say(scanned.advice)}</Notice>
        {:else if !opening.busy && !scanning.busy}
          <p class="small soft">
            {isFaceOn ? words().sixTip : words().lightTip}
            <button class="link" onclick={() => startOver(isFaceOn ? 2 : 6)}>
              {isFaceOn ? words().useTwo : words().useSix}
            </button>
          </p>
        {/if}
      </div>
      <button
        class="button large primary"
        disabled={!scanned?.cube || scanning.busy}
        onclick={() => onread(scanned!.cube, scanned!.doubtful)}
      >
        {words().checkColours}<Icon name="next" />
      </button>
    </footer>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: 16px;
    padding: calc(var(--gap) * 1.2) var(--gap);
    border-radius: 24px;
    background: var(--card);
    box-shadow: var(--lift);
  }
  .isBrief {
    flex: none;
    align-self: center;
    max-width: 560px;
  }
  ol {
    display: grid;
    flex: 1;
    grid-template-columns: 1fr 1fr;
    gap: calc(var(--gap) * 0.8);
  }
  ol.isFaceOn {
    grid-template-columns: repeat(3, 1fr);
  }
  footer {
    display: flex;
    gap: 16px;
    align-items: center;
    min-height: 66px;
  }
  pre {
    padding: 12px 16px;
    border-radius: 12px;
    background: var(--sunk);
  }
  .link {
    color: var(--accent);
    font-weight: 750;
    text-decoration: underline;
  }
  @media (min-width: 1100px) {
    ol.isFaceOn {
      grid-template-columns: repeat(6, 1fr);
      align-content: center;
    }
  }
  @media (max-width: 820px) {
    ol {
      grid-template-columns: 1fr;
    }
    ol.isFaceOn {
      grid-template-columns: 1fr 1fr;
    }
    footer {
      flex-direction: column;
      align-items: stretch;
    }
  }
</style>
