<!-- The finder's question: from which cube, to which goal, with which moves. -->
<script lang="ts">
  import { BLANK, COLOURS, painted } from "../cube/colours";
  import Net from "../cube/Net.svelte";
  import { places } from "../state/address.svelte";
  import type { History } from "../state/history.svelte";
  import { words } from "../state/settings.svelte";
  import { task, type Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Typed from "../ui/Typed.svelte";
  import Turns from "./Turns.svelte";

  interface Props {
    ends: { cube: string; goal: string };
    pattern: Task<"finder/goal">;
    history: History<typeof place>;
    side: "cube" | "goal";
    facing?: number;
    onfind: () => void;
  }
  let {
    ends,
    pattern,
    history,
    side = $bindable(),
    facing = $bindable(),
    onfind,
  }: Props = $props();

  const MOST = 30;
  const place = places.finder;
  const reading = task("finder/case");
  const hasOptions = place.most > 0 || place.auf === "free" || place.metric !== "stm";
  let undo = $state(true);

  async function setUp(text: string) {
    const read = await reading.run({ text, undo });
    if (read) history.change(read);
    side = "cube";
  }

  function chooseGoal(goal: string) {
    history.change({ goal });
    side = "goal";
  }
</script>

<Title text={words().finderTitle} />

<div class="net-room" style:--rest="510px">
  <Net
    cube={ends[side]}
    palette={COLOURS + BLANK}
    onpaint={(sticker, colour) => history.change({ [side]: painted(ends[side], sticker, colour) })}
    onface={(face) => (facing = face)}
  >
    {#snippet above()}
      <div class="sides">
        {#each ["cube", "goal"] as const as each}
          <button class="button grow" aria-pressed={side === each} onclick={() => (side = each)}>
            {words().sides[each]}
          </button>
        {/each}
      </div>
    {/snippet}
    {#snippet below()}
      <label class="small">
        <span class="soft">{words().goal}</span>
        <select bind:value={() => place.goal, chooseGoal}>
          {#each Object.entries(words().goals) as [goal, name]}<option value={goal}>
              {name}
            </option>{/each}
          {#if !(place.goal in words().goals)}<option value={place.goal}>
              {words().paintedGoal}
            </option>{/if}
        </select>
      </label>
    {/snippet}
  </Net>
</div>
<Status task={pattern} doing={words().checking} cancellable={false} />

<details>
  <summary>{words().setUp}</summary>
  <div class="stack">
    <label class="row"><input type="checkbox" bind:checked={undo} />{words().undoMoves}</label>
    <Typed
      label={words().setUpLabel}
      example="R U R' U R U2 R'"
      action={words().useThis}
      onsubmit={setUp}
    />
    <Status task={reading} doing={words().opening} />
  </div>
</details>

<Turns bind:turns={place.turns} />

<details open={hasOptions}>
  <summary>{words().options}</summary>
  <div class="stack">
    <label class="row">
      <span class="grow">{words().listAnswers}</span>
      <select bind:value={place.most}>
        <option value={0}>{words().shortestOnly}</option>
        {#each { length: MOST }, at}<option value={at + 1}>{words().upTo(at + 1)}</option>{/each}
      </select>
    </label>
    <label class="row">
      <span class="grow">{words().counting}</span>
      <select bind:value={place.metric}>
        {#each Object.entries(words().metrics) as [metric, name]}<option value={metric}>
            {name}
          </option>{/each}
      </select>
    </label>
    <label class="row">
      <input
        type="checkbox"
        bind:checked={() => place.auf === "free", (free) => (place.auf = free ? "free" : "counted")}
      />
      {words().freeAuf}
    </label>
    <Turns bind:turns={place.turns} halves />
  </div>
</details>

<button class="button large primary" disabled={!place.turns} onclick={onfind}>
  <Icon name="search" />{words().find}
</button>

<style>
  .sides {
    display: flex;
    gap: 4px;
  }
  .sides button {
    padding: 0;
  }
</style>
