<!-- The ways to give a solve: typed, pasted as a link, or in a file. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Notice from "../ui/Notice.svelte";
  import Status from "../ui/Status.svelte";
  import Title from "../ui/Title.svelte";
  import { keepExport } from "./exported.svelte";
  import type { Solve } from "./state";

  /** The limit of a csTimer export. */
  const MEGABYTES = 20;
  /** Longer text would not fit in the address, and is read as a file is. */
  const MOST_TYPED = 20_000;
  const ROWS = { scramble: 2, solution: 6 };
  const FIELDS = ["scramble", "solution"] as const;
  const EXAMPLE = {
    scramble: "D2 F' U2 B R2 B' L2 F' R2 D' L B' U F2 R' D B2 L' U' F",
    solution: [
      "x2 F U2 R' L' D L'",
      "U' L U L' F' U F",
      "y U2 R U R'",
      "L U L' U' L U2 L'",
      "U2 R' U R U R' U' R",
      "U F R U R' U' F' R U2 R2 F R F' R U2 R'",
      "U' M2 U' M U2 M' U' M2 U",
    ].join("\n"),
  };

  const page = pages.review;
  const { typed } = $derived(page.state);
  const texts = $derived(words().review);
  const isEmpty = $derived(!(typed.scramble + typed.solution).trim());

  const reading = command("review/read", () => typed);
  let fault = $state<"" | "large" | "unread">("");

  function read(solve: Solve) {
    fault = "";
    reading.run(solve, ({ sessions, ...solve }) => {
      if (sessions.length) keepExport(sessions);
      page.reviewNew(solve);
    });
  }

  function submit(event: Event) {
    event.preventDefault();
    if (!isEmpty) read(typed);
  }

  async function open(file?: Blob) {
    if (!file) return;
    reading.clear();
    if (file.size > MEGABYTES * 1e6) return void (fault = "large");
    const text = await file.text().catch(() => undefined);
    if (text === undefined) fault = "unread";
    else if (isOpen) read({ scramble: text, solution: "" });
  }

  function pick({ currentTarget: input }: { currentTarget: HTMLInputElement }) {
    open(input.files![0]);
    input.value = "";
  }

  function drop(event: DragEvent) {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  }

  function paste(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= MOST_TYPED) return;
    event.preventDefault();
    open(new Blob([text]));
  }

  /** A slow file may arrive after this screen has gone. */
  let isOpen = true;
  $effect(() => () => (isOpen = false));
</script>

<svelte:window
  ondragover={(event) => event.dataTransfer?.types.includes("Files") && event.preventDefault()}
  ondrop={drop}
/>

<div class="stack">
  <Title text={texts.title} />
  <p class="soft">{texts.welcome}</p>
</div>

<form class="stack" onsubmit={submit}>
  {#each FIELDS as field}
    <label class="stack">
      <span class="small soft">{texts.fields[field]}</span>
      <textarea
        rows={ROWS[field]}
        spellcheck="false"
        autocapitalize="off"
        bind:value={() => typed[field], (text) => page.type({ [field]: text })}
        onpaste={paste}
        onkeydown={(event) =>
          event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}></textarea>
    </label>
  {/each}
  <button class="button large primary" disabled={isEmpty}>
    <Icon name="search" />{texts.review}
  </button>
</form>
<Status task={reading} doing={words().opening} />
{#if fault}
  <Notice tone="bad">{fault === "large" ? texts.tooLarge(MEGABYTES) : texts.unread}</Notice>
{/if}

<div class="row">
  <label class="button grow">
    <input class="unseen" type="file" onchange={pick} />{texts.openFile}
  </label>
  {#if isEmpty}
    <button class="button grow" onclick={() => page.type(EXAMPLE)}>{texts.example}</button>
  {/if}
</div>
<p class="small soft">{texts.fileNote}</p>

<style>
  label {
    position: relative;
  }
</style>
