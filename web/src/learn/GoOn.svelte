<!-- On the cube's page: takes a cube that was copied for a lesson to the stage that it is at. -->
<script lang="ts">
  import { centresOf } from "../cube/colours";
  import { CUBE } from "../cube/puzzles";
  import { showPage } from "../state/address.svelte";
  import { LESSONS } from "../state/links";
  import { pages } from "../state/pages";
  import { words } from "../state/settings.svelte";
  import { command } from "../transport/task.svelte";
  import Icon from "../ui/Icon.svelte";
  import Status from "../ui/Status.svelte";
  import { newSeed } from "./state";

  let { cube }: { cube: string } = $props();

  const finding = command("learn/hint", () => cube);

  const goOn = () =>
    finding.run({ cube, left_handed: false }, ({ lesson, held }) => {
      showPage("learn");
      const present = { cube: held, hold: centresOf(CUBE, held) };
      pages.learn.resume(newSeed(), lesson ?? LESSONS.at(-1)!, present);
    });
</script>

<Status task={finding} doing={words().checking} />
<div class="row spread">
  <button class="button large primary" disabled={finding.busy} onclick={goOn}>
    {words().goOnLearning}<Icon name="next" />
  </button>
  <button class="button large" onclick={() => pages.cube.leaveLesson()}>
    {words().justSolve}
  </button>
</div>
