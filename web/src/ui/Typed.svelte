<!-- A field to type or paste a puzzle into. -->
<script lang="ts">
  interface Props {
    label: string;
    example: string;
    action: string;
    onsubmit: (text: string) => void;
    text: string;
    ontype: (text: string) => void;
    rows?: number;
    focused?: boolean;
  }
  let {
    label,
    example,
    action,
    onsubmit,
    text,
    ontype,
    rows = 3,
    focused = false,
  }: Props = $props();

  function submit(event: Event) {
    event.preventDefault();
    if (text.trim()) onsubmit(text);
  }
</script>

<form class="stack" onsubmit={submit}>
  <label class="stack">
    <span class="small soft">{label}</span>
    <textarea
      {rows}
      placeholder={example}
      spellcheck="false"
      autocapitalize="off"
      bind:value={() => text, ontype}
      onkeydown={(event) =>
        event.key === "Enter" && (event.ctrlKey || event.metaKey) && submit(event)}
      {@attach (field) => void (focused && field.focus())}></textarea>
  </label>
  <button class="button" disabled={!text.trim()}>{action}</button>
</form>
