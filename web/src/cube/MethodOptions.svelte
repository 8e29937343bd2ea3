<!-- A fold with the style of CFOP or Roux, its bottom colour, and the user's own algorithms. -->
<script lang="ts">
  import { choose, settings, words } from "../state/settings.svelte";
  import type { Task } from "../transport/task.svelte";
  import Menu from "../ui/Menu.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import type { SpeedMethod } from "./options";
  import { CUBE } from "./puzzles";

  let { method, checking }: { method: SpeedMethod; checking: Task<"cube/algs"> } = $props();

  /** As JSON, which leaves room for the rest of a request within the server's 100 kB. */
  const MOST_KILOBYTES = 90;
  const EXAMPLES = {
    cfop: "T: R U R' U' R' F R2 U' R' U' R U R' F'\nOLL 45: F R U R' U' F'",
    roux: "R U R' U R U2 R'\nF R U R' U' F'",
  };

  const key = $derived(`${method}Algs` as const);
  const { style, bottom } = $derived(settings());
  const algs = $derived(settings()[key]);
  const bottoms = $derived<[string, string][]>([
    ["any", words().anyColour],
    ...[...CUBE.colours].map((colour): [string, string] => [
      colour,
      words().colourName(words().colours[colour]),
    ]),
  ]);
  /** What isn't as usual, so that a closed fold hides no choice. */
  const changes = $derived(
    [
      style !== "human" && words().styles[style],
      bottom !== "any" && Object.fromEntries(bottoms)[bottom],
      checking.reply && words().ownAlgsCount(checking.reply.used),
    ].filter(Boolean),
  );

  let isOpen = $state(false);
  let fault = $state<"tooLong" | "notText">();
  /** The text that Clear or a file replaced, until the next change. */
  let replaced = $state("");

  function take(text: string, earlier = "") {
    const isTooLong = new Blob([JSON.stringify(text)]).size > 1000 * MOST_KILOBYTES;
    fault = isTooLong ? "tooLong" : undefined;
    if (isTooLong) return;
    replaced = earlier;
    choose({ [key]: text });
  }

  function type({ currentTarget: field }: { currentTarget: HTMLTextAreaElement }) {
    take(field.value);
    if (fault) field.value = algs;
  }

  async function open({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    const [file] = input.files!;
    input.value = "";
    if (!file) return;
    if (file.size > 1000 * MOST_KILOBYTES) return void (fault = "tooLong");
    try {
      take(new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()), algs);
    } catch {
      fault = "notText";
    }
  }
</script>

<details
  bind:open={isOpen}
  ontoggle={({ currentTarget: fold }) => fold.parentElement!.scrollIntoView({ block: "nearest" })}
>
  <summary class="small">
    {words().methodOptions}
    {#if !isOpen}<span class="soft">{changes.join(" · ")}</span>{/if}
  </summary>
  <div class="stack">
    <div class="row">
      <span class="grow">{words().style}</span>
      <Menu
        label={words().style}
        value={style}
        options={Object.entries(words().styles)}
        onchoose={(style) => choose({ style })}
      />
    </div>
    <div class="row">
      <span class="grow">{words().bottom}</span>
      <Menu
        label={words().bottom}
        value={bottom}
        options={bottoms}
        onchoose={(bottom) => choose({ bottom })}
      />
    </div>
    <label class="stack">
      <span class="small soft">{words().ownAlgs(method)}</span>
      <textarea
        rows="4"
        wrap="off"
        placeholder={EXAMPLES[method]}
        spellcheck="false"
        autocapitalize="off"
        value={algs}
        oninput={type}></textarea>
    </label>
    <div class="row">
      <label class="button grow file">
        <input class="unseen" type="file" accept=".txt,.csv,.tsv,text/*" onchange={open} />
        {words().chooseFile}
      </label>
      {#if replaced}
        <button class="button" onclick={() => take(replaced)}>{words().undo}</button>
      {/if}
      <button class="button" disabled={!algs} onclick={() => take("", algs)}>
        {words().clear}
      </button>
    </div>
    {#if fault}<Notice tone="bad">{words().algsFaults[fault](MOST_KILOBYTES)}</Notice>{/if}
    {#if checking.reply}
      <Notice tone="good">{words().algsChecked(checking.reply.used, checking.reply.unused)}</Notice>
    {/if}
  </div>
</details>
<!-- Outside the fold, since it is why Solve can't be pressed. -->
<div class="faults">
  <Status task={checking} doing={words().checking} oncancel={false} scrolls={false} />
</div>

<style>
  summary {
    text-align: center;
  }
  summary span {
    display: block;
  }
  .file {
    position: relative;
  }
  .faults {
    max-height: 11em;
    overflow-y: auto;
  }
  .faults:not(:has(*)) {
    display: none;
  }
</style>
