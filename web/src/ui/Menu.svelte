<!-- A menu that always shows `value`, even if `onchoose` doesn't change it. -->
<script lang="ts">
  interface Props {
    label: string;
    value: string | number;
    /** Each value with its name. */
    options: [string | number, string][];
    /** The name of a value that isn't among the options. */
    other?: string;
    onchoose: (value: string) => void;
  }
  let { label, value, options, other, onchoose }: Props = $props();

  function choose({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    onchoose(menu.value);
    menu.value = `${value}`;
  }
</script>

<select aria-label={label} value={`${value}`} onchange={choose}>
  {#each options as [each, name] (each)}<option value={`${each}`}>{name}</option>{/each}
  {#if !options.some(([each]) => each === value)}
    <option value={`${value}`}>{other ?? value}</option>
  {/if}
</select>
