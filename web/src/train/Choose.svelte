<!-- What to practise: a set and its cases, or a goal and its length. -->
<script lang="ts">
  import { CUBE } from "../cube/puzzles";
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Menu from "../ui/Menu.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import type { Attempt } from "./attempts";
  import { familiesOf, writeChosen } from "./cases";
  import Family from "./Family.svelte";
  import History from "./History.svelte";
  import { recentByCase } from "./schedule";

  interface Props {
    describing: Task<"train/describe">;
    chosen: string[];
    length: number;
    attempts: Attempt[];
    /** The colours of the pictures. */
    hold: string;
  }
  let { describing, chosen, length, attempts, hold }: Props = $props();

  /** A larger set starts with its families folded. */
  const MOST_PICTURES = 60;
  const page = pages.train;
  const { drill, top } = $derived(page.state);
  const text = $derived(words().train);
  const described = $derived(describing.reply);
  const cases = $derived(described?.cases ?? []);
  const recent = $derived(recentByCase(attempts));

  function tick(names: string[], isTicked: boolean) {
    const others = chosen.filter((name) => !names.includes(name));
    page.chooseCases(writeChosen(cases, isTicked ? [...others, ...names] : others));
  }
  const tickAll = (isTicked: boolean) => () =>
    tick(
      cases.map(({ name }) => name),
      isTicked,
    );
</script>

<Title text={text.title} />
<p class="soft">{text.note}</p>

<div class="row menus">
  <Menu
    label={text.drill}
    value={drill}
    options={Object.entries(text.drills)}
    onchoose={(drill) => page.choose({ drill })}
  />
  {#if described?.longest}
    <Menu
      label={text.length}
      value={length}
      options={Array.from({ length: described.longest }, (_, at) => [
        at + 1,
        words().moves(at + 1),
      ])}
      onchoose={(length) => page.choose({ length: Number(length) })}
    />
  {/if}
  <Menu
    label={text.top}
    value={top}
    options={[
      ...[...CUBE.colours].map((it): [string, string] => [
        it,
        words().onSide(words().colours[it], "top"),
      ]),
      ["any", text.anyTop],
    ]}
    onchoose={(top) => page.choose({ top })}
  />
</div>
{#if text.drillNotes[drill]}<p class="small soft">{text.drillNotes[drill]}</p>{/if}

<button
  class="button large primary"
  disabled={!described || (cases.length > 0 && !chosen.length)}
  onclick={() => page.go("drill")}
>
  <Icon name="play" />{text.start}
</button>
<Status task={describing} doing={words().opening} oncancel={false} />

<History />

{#if described && cases.length}
  <div class="row">
    <h2 class="grow">{text.chosen(chosen.length, cases.length)}</h2>
    <button class="button" onclick={tickAll(true)}>{text.all}</button>
    <button class="button" onclick={tickAll(false)}>{text.none}</button>
  </div>
  {#each familiesOf(cases) as [family, members] (`${drill} ${family}`)}
    <Family
      {family}
      {members}
      {described}
      {chosen}
      {recent}
      {hold}
      folds={cases.length > MOST_PICTURES}
      ontick={tick}
    />
  {/each}
{/if}

<style>
  .menus :global(select) {
    flex: 1 1 130px;
    min-width: 0;
  }
</style>
