<!-- The finder's question: from which cube, to which goal, with which moves. -->
<script lang="ts">
  import { BLANK } from "../cube/colours";
  import Painter from "../cube/Painter.svelte";
  import { CUBE } from "../cube/puzzles";
  import { isStickers } from "../state/links";
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import { command, forget, type Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Menu from "../ui/Menu.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import Typed from "../ui/Typed.svelte";
  import type { Side } from "./state";
  import Turns from "./Turns.svelte";

  interface Props {
    /** The stickers of the start or of the goal, whichever is being shown. */
    shown: string;
    wrong: number[];
    pattern: Task<"finder/goal">;
    verdicts: Record<Side, Task<"cube/check">>;
  }
  let { shown, wrong, pattern, verdicts }: Props = $props();

  const SIDES = ["cube", "goal"] as const;
  const LENGTHS = Array.from({ length: 30 }, (_, at) => at + 1);
  const page = pages.finder;
  const { side, cursor, typed, typedSolves, present } = $derived(page.state);
  const { cube, goal, turns, metric, auf, most, strokes } = $derived(present);
  const reading = command("finder/case", () => [cube, typed, typedSolves]);

  const setUp = (text: string) =>
    reading.run({ text, undo: typedSolves }, ({ cube }) => page.enterCase(cube));
  const setTurns = (turns: string) => page.setOptions({ turns });

  function find() {
    forget("finder/find", ({ cut_short }) => !!cut_short);
    page.find();
  }

  /** Opens a fold that has something in it, and leaves closing it to the user. */
  const openIf = (isUsed: boolean) => (fold: HTMLDetailsElement) => void (fold.open ||= isUsed);
  const hasOptions = $derived(most > 0 || auf === "free" || metric !== "stm");
  const hasTyped = $derived(!!typed);
</script>

<Title text={words().finderTitle} />

<div class="net-room" style:--rest="510px">
  <Painter
    puzzle={CUBE}
    cube={shown}
    {wrong}
    palette={CUBE.colours + BLANK}
    {cursor}
    onpaint={page.paint}
    oncursor={page.moveCursor}
  >
    {#snippet above()}
      <div class="sides">
        {#each SIDES as each}
          <button class="button grow" aria-pressed={side === each} onclick={() => page.show(each)}>
            {words().sides[each]}
          </button>
        {/each}
      </div>
    {/snippet}
    {#snippet below()}
      <div class="small">
        <span class="soft">{words().goal}</span>
        <Menu
          label={words().goal}
          value={goal}
          options={Object.entries(words().goals)}
          other={isStickers(goal) ? words().paintedGoal : goal}
          onchoose={(goal) => page.setSide("goal", goal)}
        />
      </div>
    {/snippet}
  </Painter>
</div>
{#if side === "goal" && pattern.reply?.orients}
  <Notice tone="plain">{words().goalOrients}</Notice>
{/if}
<Status task={pattern} doing={words().checking} oncancel={false} />
{#each SIDES as each}
  {const { reply, failure } = $derived(verdicts[each])}
  {#if failure}<Status task={verdicts[each]} />{/if}
  {#if reply?.problems.length}
    <Notice tone="warn">
      <b>{words().faultIn[each]}</b>
      {#each reply.problems as { message }}<p>{say(message)}</p>{/each}
    </Notice>
  {/if}
{/each}

<details {@attach openIf(hasTyped)}>
  <summary>{words().setUp}</summary>
  <div class="stack">
    <label class="row">
      <input
        type="checkbox"
        bind:checked={() => typedSolves, (solves) => page.type(typed, solves)}
      />
      {words().undoMoves}
    </label>
    <Typed
      label={words().setUpLabel(CUBE)}
      example="R U R' U R U2 R'"
      action={words().useThis}
      text={typed}
      ontype={(text) => page.type(text, typedSolves)}
      onsubmit={setUp}
    />
    <Status task={reading} doing={words().opening} />
  </div>
</details>

<Turns {turns} onchange={setTurns} />

<details {@attach openIf(hasOptions)}>
  <summary>{words().options}</summary>
  <div class="stack">
    <div class="row">
      <span class="grow">{words().listAnswers}</span>
      <Menu
        label={words().listAnswers}
        value={most}
        options={[0, ...LENGTHS].map((most) => [
          most,
          most ? words().upTo(most) : words().shortestOnly,
        ])}
        other={words().upTo(most)}
        onchoose={(most) => page.setOptions({ most: Number(most) })}
      />
    </div>
    <div class="row">
      <span class="grow">{words().counting}</span>
      <Menu
        label={words().counting}
        value={metric}
        options={Object.entries(words().metrics)}
        onchoose={(metric) => page.setOptions({ metric })}
      />
    </div>
    <label class="row">
      <input
        type="checkbox"
        bind:checked={
          () => auf === "free", (free) => page.setOptions({ auf: free ? "free" : "counted" })
        }
      />
      {words().freeAuf}
    </label>
    <Turns {turns} halves onchange={setTurns} />
  </div>
</details>

<button class="button large primary" disabled={!turns || strokes.length > 0} onclick={find}>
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
