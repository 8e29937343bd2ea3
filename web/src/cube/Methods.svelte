<!-- The choice of method for a cube that can be solved, and the search. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command, IS_SITE, query } from "../transport/task.svelte";
  import Status from "../ui/Status.svelte";
  import { follow } from "./answers";
  import MethodOptions from "./MethodOptions.svelte";
  import { hasOptions, optionsFor } from "./options";
  import { CUBE, isBig, type Puzzle } from "./puzzles";

  let { puzzle }: { puzzle: Puzzle } = $props();

  const LARGEST_SIZE_FOR_ANY_PHONE = 4;

  const page = pages.cube;
  const { cube } = $derived(page.state.present);
  /** A link may name a method with no button here: "unproved" selects Shortest, others the first. */
  const method = $derived(
    page.state.method === "unproved"
      ? "optimal"
      : (puzzle.methods.find((each) => each === page.state.method) ?? puzzle.methods[0]),
  );
  /** Whether it takes long enough that its best answer so far is worth offering. */
  const isGradual = (method: string) =>
    method === "shorter" || (method === "optimal" && puzzle === CUBE);
  const options = $derived(optionsFor(method));
  const solving = command("cube/solve", () => [cube, method, options]);
  const checking = query("cube/algs", () => {
    const { style, algs } = options;
    return style && algs ? { method, style, algs } : undefined;
  });
  const best = $derived(isGradual(method) && page.state.best?.cube === cube && page.state.best);

  $effect(() => {
    const { request, progress } = solving;
    if (request && isGradual(request.method) && progress?.best) {
      page.keepBest({ cube: request.cube, ...progress.best });
    }
  });

  const isSearching = $derived(solving.busy);
  const reveal = (button: HTMLElement) => button.scrollIntoView({ block: "nearest" });

  const solve = () =>
    solving.run({ puzzle: puzzle.name, cube, method, ...options }, (answer) =>
      follow(method, answer),
    );
</script>

<div class="methods stack">
  <fieldset hidden={puzzle.methods.length < 2}>
    <legend class="unseen">{words().method}</legend>
    {#each puzzle.methods as each}
      <label class="card-choice">
        <input
          class="unseen"
          type="radio"
          name="method"
          checked={each === method}
          onchange={() => page.chooseMethod(each)}
        />
        {words().methods[each]}
      </label>
    {/each}
  </fieldset>
  <p class="small soft" aria-live="polite">
    {options.style === "short"
      ? words().shortStyleNote
      : words().methodNotes[method === "optimal" && puzzle !== CUBE ? "instant" : method]}
  </p>
  {#if IS_SITE && puzzle.size! > LARGEST_SIZE_FOR_ANY_PHONE}<p class="small soft">
      {words().needsMemory}
    </p>{/if}
  {#if hasOptions(method)}{#key method}<MethodOptions {method} {checking} />{/key}{/if}
  <!-- A big cube's bound is so far below any answer that it would only raise false hopes. -->
  <Status task={solving} showsBound={!isBig(puzzle)} />
  {#if best}
    {#if !solving.busy}<p class="small">{words().bestSoFar(best.length)}</p>{/if}
    <button
      class="button large primary"
      {@attach isSearching && reveal}
      onclick={() =>
        page.follow(
          method === "optimal" ? "unproved" : method,
          best.moves,
          best.length,
          best.stages,
        )}
    >
      {words().useBest}
    </button>
  {/if}
  {#if !(best && solving.busy)}
    <div class="row">
      <button
        class={["button large grow", { primary: !best }]}
        disabled={solving.busy || checking.failure?.status === "invalid"}
        onclick={solve}
      >
        {words().solve}
      </button>
      {#if puzzle.compared.length}<button class="button large" onclick={() => page.go("compare")}>
          {words().compare}
        </button>{/if}
    </div>
  {/if}
</div>

<style>
  /* Solve stays in sight, however long the panel above it. */
  @media (min-width: 821px) and (min-height: 600px) {
    .methods {
      position: sticky;
      bottom: -24px;
      z-index: 2;
      margin: -8px -24px -24px;
      padding: 8px 24px 24px;
      background: var(--card);
    }
    /* It could then be taller than the panel. */
    .methods:has(:global(details[open])) {
      position: static;
    }
  }
  /* Progress scrolls into view with the button under it. */
  .methods > :global([role="status"]) {
    scroll-margin-bottom: 96px;
  }
  fieldset {
    display: flex;
    flex-wrap: wrap;
    gap: 4px;
  }
  label {
    position: relative;
    flex: auto;
    padding: 10px 3px;
    border-radius: 12px;
    font-size: 0.95rem;
    font-weight: 800;
    text-align: center;
  }
  p {
    text-align: center;
  }
</style>
