<!-- One way to give a puzzle: its name, and a note. -->
<script lang="ts">
  import Icon, { type IconName } from "../ui/Icon.svelte";

  interface Props {
    icon: IconName;
    words: string[];
    isOpen?: boolean;
    onclick: () => void;
  }
  let { icon, words, isOpen = false, onclick }: Props = $props();
</script>

<button class="card-choice" aria-current={isOpen} {onclick}>
  <span class="icon"><Icon name={icon} size={26} /></span>
  <span><b>{words[0]}</b><span class="small soft">{words[1]}</span></span>
</button>

<style>
  .card-choice {
    display: flex;
    gap: 14px;
    align-items: center;
    padding: 9px calc(var(--gap) * 0.8);
  }
  .icon {
    display: grid;
    flex: none;
    place-content: center;
    width: 48px;
    height: 48px;
    border-radius: 14px;
    background: var(--tint);
    color: var(--accent);
  }
  b {
    display: block;
    font-size: 1.1rem;
    font-weight: 800;
    line-height: 1.3;
  }
</style>
