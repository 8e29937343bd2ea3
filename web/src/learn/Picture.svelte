<!-- A picture that Python drew. The words beside it say the same, unless it has a label. -->
<script lang="ts">
  let { svg, size, label = "" }: { svg: string; size: number; label?: string } = $props();
</script>

<img src="data:image/svg+xml,{encodeURIComponent(svg)}" alt={label} width={size} height={size} />

<style>
  img {
    display: block;
    flex: none;
    border-radius: 3px;
  }
</style>
