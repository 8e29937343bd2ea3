<script lang="ts" module>
  const PATHS = {
    back: "M19 12H5m6-6-6 6 6 6",
    bulb: "M9 18h6m-5 3h4M12 3a6 6 0 0 0-3.5 10.9c.4.4.5.8.5 1.1h6c0-.3.1-.7.5-1.1A6 6 0 0 0 12 3",
    camera:
      "M4 7h3l2-3h6l2 3h3a1 1 0 0 1 1 1v11a1 1 0 0 1-1 1H4a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1m8 2.5a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7",
    check: "m5 12.5 4.5 4.5L19 7.5",
    dice: "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3m1.5 4.5h.01m7 0h.01M12 12h.01m-3.5 3.5h.01m7 0h.01",
    flip: "M4 11a8 8 0 0 1 14.5-3.7M19 3.5v4h-4M20 13a8 8 0 0 1-14.5 3.7M5 20.5v-4h4M12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5",
    letters:
      "M7 4h10a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3m1.7 12L12 8l3.3 8m-5.6-2h4.6",
    link: "M10 14a4 4 0 0 0 5.7 0l3.6-3.6a4 4 0 0 0-5.7-5.7L12.5 5.8M14 10a4 4 0 0 0-5.7 0l-3.6 3.6a4 4 0 0 0 5.7 5.7l1.1-1.1",
    locked: "M6 11h12v9H6zm2.5 0V7.5a3.5 3.5 0 0 1 7 0V11",
    moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5",
    next: "m9 5 7 7-7 7",
    oneFace: "M5 5h14v14H5z",
    paint:
      "M20 4c-3 1-7.5 5.5-10 9l1.5 1.5C15 12 19 7 20 4M8 15c-2.5 0-2 3.5-4 4.5 3 1.3 6.5 0 6-3z",
    paste:
      "M9 3h6v4H9zM9 5H6a1 1 0 0 0-1 1v14a1 1 0 0 0 1 1h12a1 1 0 0 0 1-1V6a1 1 0 0 0-1-1h-3m-6 7h6m-6 4h4",
    pause: "M8.5 5v14m7-14v14",
    picture:
      "M5 4h14a1 1 0 0 1 1 1v14a1 1 0 0 1-1 1H5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1M4 17l5-5 8 8m-3-3 2.5-2.5L20 18M15 9h.01",
    play: "M8 5v14l11-7z",
    previous: "m15 5-7 7 7 7",
    restart: "M4 5v5h5M4.5 10A8 8 0 1 1 4.6 15",
    scan: "M3 8V5a2 2 0 0 1 2-2h3m8 0h3a2 2 0 0 1 2 2v3m0 8v3a2 2 0 0 1-2 2h-3m-8 0H5a2 2 0 0 1-2-2v-3m9-9.5 5 2.75v5.5l-5 2.75-5-2.75v-5.5zM7 9.25 12 12l5-2.75M12 12v5.5",
    search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13m5 11.5L20 20",
    sun: "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8m0-5v1.5m0 15V21m9-9h-1.5m-15 0H3m15.4-6.4-1.1 1.1M6.7 17.3l-1.1 1.1m12.8 0-1.1-1.1M6.7 6.7 5.6 5.6",
    threeFaces: "m12 3 8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9",
    trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13m-8 4v5m4-5v5",
    twoFaces: "m12 4 9 2.5v11L12 20l-9-2.5v-11zm0 0v16",
    undo: "M9 5 4 10l5 5m-5-5h11a4.5 4.5 0 0 1 0 9h-3",
    unlocked: "M6 11h12v9H6zm2.5 0V7.5a3.5 3.5 0 0 1 6.8-1.2",
    warning: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 5v5m0 3h.01",
    zoomIn: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13m5 11.5L20 20M8 10.5h5M10.5 8v5",
    zoomOut: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13m5 11.5L20 20M8 10.5h5",
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  let { name, size = 22 }: { name: IconName; size?: number } = $props();
</script>

<svg viewBox="0 0 24 24" width={size} height={size} aria-hidden="true">
  <path d={PATHS[name]} />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-width: 2;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
</style>
