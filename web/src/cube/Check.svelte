<!-- The net, checked as it changes, and the choice of method. -->
<script lang="ts">
  import { places } from "../state/address.svelte";
  import { choose, say, words } from "../state/settings.svelte";
  import type { Answer } from "../transport/protocol";
  import { task, type Task } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import { BLANK, centresOf, isScheme, painted } from "./colours";
  import { ABOVE, faceOf } from "./geometry";
  import Hold from "./Hold.svelte";
  import Net from "./Net.svelte";
  import Scheme from "./Scheme.svelte";
  import Verdict from "./Verdict.svelte";

  interface Props {
    verdict: Task<"cube/check">;
    wrong: number[];
    facing?: number;
    change: (cube: string, more?: Partial<typeof place>) => void;
    go: (screen: string) => void;
    follow: (method: string, answer: Answer) => void;
  }
  let { verdict, wrong, facing = $bindable(), change, go, follow }: Props = $props();

  const METHODS = ["two-phase", "beginner", "cfop", "roux", "optimal"];
  const place = places.cube;
  const solving = task("cube/solve", () => [place.cube, place.method]);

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

  async function solve() {
    const { cube, method } = place;
    const answer = await solving.run({ cube, method });
    if (answer) follow(method === "optimal" && !answer.optimal ? "unproved" : method, answer);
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

<div class={["net", { lesser: place.scramble }]}>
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

{#if isReady}
  <fieldset>
    <legend class="unseen">{words().method}</legend>
    {#each METHODS as method}
      {const [name, note] = $derived(words().methods[method])}
      <label class="card-choice">
        <input class="unseen" type="radio" name="method" value={method} bind:group={place.method} />
        <b>{name}</b>
        <span class="small soft">{note}</span>
      </label>
    {/each}
  </fieldset>
  <Status task={solving} />
  <div class="row">
    <button class="button large primary grow" disabled={solving.busy} onclick={solve}>
      {words().solve}
    </button>
    <button class="button large" onclick={() => go("compare")}>{words().compare}</button>
  </div>
{/if}

<style>
  .scramble {
    display: grid;
    gap: 4px;
    padding: 10px 14px;
    border-radius: 14px;
    background: var(--sunk);
  }
  .net {
    width: 100%;
    margin-inline: auto;
  }
  @media (min-width: 821px) {
    /* As large as leaves Solve in sight. */
    .net {
      max-width: max(330px, (100dvh - 470px) * 4 / 3);
    }
    .net.lesser {
      max-width: max(300px, (100dvh - 490px) * 4 / 3);
    }
  }
  .reason {
    color: var(--bad);
    font-size: min(0.875rem, 3.7cqw);
    font-weight: 750;
    line-height: 1.25;
  }
  fieldset {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 8px;
  }
  label {
    position: relative;
    padding: 7px 12px;
    line-height: 1.3;
  }
  label:last-of-type {
    grid-column: 1 / -1;
  }
  b {
    display: block;
    font-weight: 800;
  }
</style>
