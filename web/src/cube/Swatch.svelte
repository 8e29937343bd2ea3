<!-- A sticker's colour, with its letter for those who ask. It fills its parent. -->
<script lang="ts">
  import { settings, words } from "../state/settings.svelte";
  import { inkOn, PAINT } from "./colours";

  let { colour }: { colour: string } = $props();
</script>

<span style:background={PAINT[colour]} style:color={inkOn(colour)} aria-hidden="true">
  {settings().letters ? words().letters[colour] : ""}
</span>

<style>
  span {
    display: grid;
    place-content: center;
    width: 100%;
    height: 100%;
    border-radius: inherit;
    font-weight: 800;
    line-height: 0;
    forced-color-adjust: none;
  }
</style>
