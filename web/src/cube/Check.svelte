<!-- The net, checked as it changes. -->
<script lang="ts">
  import { places } from "../state/address.svelte";
  import { choose, say, words } from "../state/settings.svelte";
  import type { Answer } from "../transport/protocol";
  import type { Task } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import { BLANK, centresOf, isScheme, painted } from "./colours";
  import { ABOVE, faceOf } from "./geometry";
  import Hold from "./Hold.svelte";
  import Methods from "./Methods.svelte";
  import Net from "./Net.svelte";
  import Scheme from "./Scheme.svelte";
  import Verdict from "./Verdict.svelte";

  interface Props {
    verdict: Task<"cube/check">;
    wrong: number[];
    facing?: number;
    change: (cube: string, more?: Partial<typeof place>) => void;
    go: (screen: string) => void;
    follow: (method: string, answer: Partial<Answer>) => void;
  }
  let { verdict, wrong, facing = $bindable(), change, go, follow }: Props = $props();

  const place = places.cube;

  const centres = $derived(centresOf(place.cube));
  const doubtful = $derived(place.doubtful.split(" ").filter(Boolean).map(Number));
  const isReady = $derived.by(() => {
    const { reply } = verdict;
    return reply && !reply.blank && !reply.problems.length && !reply.solved;
  });
  let stressed = $state<number[]>();

  function repaint(cube: string, looked: number[]) {
    change(cube, { doubtful: doubtful.filter((sticker) => !looked.includes(sticker)).join(" ") });
  }

  /** Six different centres stay different: two of them trade colours. */
  function paint(sticker: number, colour: string) {
    let { cube } = place;
    if (sticker % 9 === 4 && isScheme(centres)) {
      cube = painted(cube, 9 * centres.indexOf(colour) + 4, centres[faceOf(sticker)]);
      choose({ scheme: centresOf(painted(cube, sticker, colour)) });
    }
    repaint(painted(cube, sticker, colour), [sticker]);
  }

  function recolour(scheme: string) {
    choose({ scheme });
    repaint([...place.cube].map((old) => scheme[centres.indexOf(old)] ?? old).join(""), []);
  }

  /** The reason for the stickers that are framed: the last rule broken is the most particular. */
  const beside = $derived(reasons(wrong.at(-1) ?? -1).at(-1));

  function reasons(sticker: number) {
    const problems = verdict.reply?.problems.filter(({ stickers }) => stickers.includes(sticker));
    return problems?.map(({ message }) => say(message)) ?? [];
  }
</script>

<Title
  text={place.cube.includes(BLANK) ? words().paintTitle : words().checkTitle}
  onback={() => go("start")}
/>

{#if place.scramble && place.hold}
  <div class="scramble small">
    <div class="row">
      <span class="soft">{words().scrambleWith}</span>
      <Hold up={place.hold[0]} front={place.hold[2]} />
    </div>
    <p class="moves">{place.scramble}</p>
  </div>
{/if}

<div class="net-room" style:--rest={place.scramble ? "465px" : "425px"}>
  <Net
    cube={place.cube}
    wrong={stressed ?? wrong}
    {doubtful}
    reason={(sticker) => reasons(sticker).join("\n")}
    onpaint={paint}
    onface={(face) => (facing = face)}
  >
    {#snippet above()}
      <div class="small">
        {#if beside}
          <p class="reason">{beside}</p>
        {:else if facing === undefined}
          <p class="soft">{words().pressSticker}</p>
        {:else}
          <Hold up={centres[ABOVE[facing]]} front={centres[facing]} />
        {/if}
      </div>
    {/snippet}
    {#snippet below()}
      {#if isScheme(centres) && !place.scramble}<Scheme {centres} onchoose={recolour} />{/if}
    {/snippet}
  </Net>
</div>

<Status task={verdict} doing={words().checking} cancellable={false} />
{#if verdict.reply}
  <Verdict
    verdict={verdict.reply}
    doubts={doubtful.length}
    isQuiet={!!place.scramble}
    bind:stressed
    oncorrect={({ cube, stickers }) =>
      verdict.reply?.cube === place.cube && repaint(cube, stickers)}
  />
{/if}

{#if isReady}<Methods {follow} oncompare={() => go("compare")} />{/if}

<style>
  .scramble {
    display: grid;
    gap: 4px;
    padding: 10px 14px;
    border-radius: 14px;
    background: var(--sunk);
  }
  .reason {
    color: var(--bad);
    font-size: min(0.875rem, 3.7cqw);
    font-weight: 750;
    line-height: 1.25;
  }
</style>
