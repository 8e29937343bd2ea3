<!-- The length of each first step in each colour. A column is searched once the one before is in. -->
<script lang="ts">
  import { CUBE } from "../cube/puzzles";
  import Swatch from "../cube/Swatch.svelte";
  import { FIRST_STEPS } from "../state/links";
  import { words } from "../state/settings.svelte";
  import { query, type Task } from "../transport/task.svelte";
  import { returnTo } from "../ui/focus";
  import Status from "../ui/Status.svelte";

  interface Props {
    cube: string;
    /** The answer that was played last. */
    played?: { goal: string; moves: string };
    onplay: (goal: string, moves: string) => void;
  }
  let { cube, played, onplay }: Props = $props();

  const columns: Task<"colours/find">[] = FIRST_STEPS.map((goal, at) =>
    query("colours/find", () => (!at || columns[at - 1].reply ? { cube, goal } : undefined)),
  );
  const unfinished = $derived(columns.find(({ reply }) => !reply));
  const isRefused = $derived(!!columns[0].failure);
</script>

{#if !isRefused}
  <table aria-busy={!!unfinished?.busy}>
    <caption class="small soft">{words().tableNote}</caption>
    <thead>
      <tr class="small soft">
        <th scope="col"><span class="unseen">{words().bottom}</span></th>
        {#each FIRST_STEPS as goal}<th scope="col">{words().headings[goal]}</th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each CUBE.colours as colour}
        {const name = $derived(words().colourName(words().colours[colour]))}
        <tr>
          <th scope="row" class="small">
            <span class="colour"><span class="chip"><Swatch {colour} /></span>{name}</span>
          </th>
          {#each FIRST_STEPS as goal, at}
            {const answers = $derived(columns[at].reply?.answers ?? [])}
            {const answer = $derived(answers.find(({ bottom }) => bottom === colour))}
            <td>
              {#if answer}
                {const isBest = $derived(answers.every(({ length }) => length >= answer.length))}
                {const wasPlayed = $derived(played?.goal === goal && played.moves === answer.moves)}
                <button
                  class={["button", { primary: isBest }]}
                  aria-label={words().cell(
                    words().goals[goal],
                    name,
                    words().moves(answer.length),
                    isBest,
                  )}
                  aria-current={wasPlayed}
                  title={answer.moves}
                  onclick={() => onplay(goal, answer.moves)}
                  {@attach wasPlayed && returnTo}
                >
                  {answer.length}{#if isBest}<span class="star">★</span>{/if}
                </button>
              {:else if columns[at].busy}
                <span class="soft">…</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
{#if unfinished}<Status task={unfinished} resumable scrolls={isRefused} />{/if}

<style>
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  caption {
    padding-top: 6px;
    caption-side: bottom;
    text-align: start;
  }
  thead th {
    padding: 0 0 4px;
    font-size: clamp(0.7rem, 3.3vw, 0.875rem);
    line-height: 1.15;
    vertical-align: bottom;
    white-space: pre;
  }
  thead th:first-child {
    width: 88px;
  }
  td {
    height: 44px;
    padding: 2px;
    text-align: center;
  }
  .colour {
    display: flex;
    gap: 6px;
    align-items: center;
    white-space: nowrap;
  }
  .chip {
    flex: none;
    width: 18px;
    height: 18px;
    border-radius: 5px;
    box-shadow: 0 0 0 1.5px #17181c;
    font-size: 0.75rem;
  }
  button {
    display: flex;
    gap: 3px;
    width: 100%;
    min-width: 0;
    min-height: 40px;
    padding: 0;
    border-radius: 10px;
  }
  button[aria-current="true"] {
    text-decoration: underline 2px;
    text-underline-offset: 4px;
  }
  .star {
    font-size: 0.7em;
  }
</style>
