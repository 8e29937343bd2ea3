<!-- The stages in order, and the way in for a cube that is part of the way there. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import type { Course } from "../transport/protocol";
  import Icon from "../ui/Icon.svelte";
  import Picture from "./Picture.svelte";

  let { course }: { course: Course } = $props();

  const page = pages.learn;
  const { lesson, hand } = $derived(page.state);
  const current = $derived(course.lessons.findIndex(({ key }) => key === lesson));
</script>

<p class="soft">{say(course.basics)}</p>
<button class="button large primary" onclick={() => page.openLesson(lesson)}>
  {words().startStage(current + 1)}<Icon name="next" />
</button>
<ol>
  {#each course.lessons as { key, name, picture }, at}
    <li>
      <button
        class="card-choice"
        aria-current={at === current}
        onclick={() => page.openLesson(key)}
      >
        <Picture svg={picture} size={40} />{at + 1}. {say(name)}
      </button>
    </li>
  {/each}
</ol>
<div class="row spread">
  <button class="button" onclick={() => page.go("sheet")}>{words().sheet}</button>
  <label class="button">
    <input
      type="checkbox"
      checked={hand === "left"}
      onchange={({ currentTarget }) => page.chooseHand(currentTarget.checked ? "left" : "right")}
    />
    {words().leftHanded}
  </label>
</div>

<style>
  ol {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 6px;
  }
  .card-choice {
    display: flex;
    gap: 8px;
    align-items: center;
    width: 100%;
    height: 100%;
    padding: 6px 8px;
    font-weight: 800;
    line-height: 1.2;
  }
</style>
