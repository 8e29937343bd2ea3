<!-- What a stage is for, and each of its rules. -->
<script lang="ts">
  import { pages } from "../state/pages";
  import { say, words } from "../state/settings.svelte";
  import type { Course, Lesson } from "../transport/protocol";
  import Icon from "../ui/Icon.svelte";
  import Picture from "./Picture.svelte";
  import Sequence from "./Sequence.svelte";
  import { newSeed } from "./state";

  let { course, lesson }: { course: Course; lesson: Lesson } = $props();

  const page = pages.learn;
  const warning = $derived(lesson.rules.find((rule) => rule.warning.en)?.warning);
</script>

<div class="stack">
  <p><b>{say(lesson.aim)}</b></p>
  <p>{say(lesson.idea)}</p>
</div>
<div class="row spread">
  <button class="button large primary" onclick={() => page.showExample(page.state.example)}>
    {words().watchExample}
  </button>
  <button class="button large" onclick={() => page.practise(newSeed())}>
    {words().practise}
  </button>
</div>
<div>
  <h2>{words().rules}</h2>
  <p class="small soft">
    {say(course.how_to_use)}
    {#if warning}{say(warning)}{/if}
    {#if lesson.is_from_above}{words().fromAbove}{/if}
  </p>
</div>
<ol class="stack">
  {#each lesson.rules as rule}
    <li class="small">
      <div class="pictures">
        <Picture svg={rule.pictures[0]} size={72} />
        <Icon name="next" />
        <Picture svg={rule.pictures[1]} size={72} />
      </div>
      <dl>
        {#each ["look", "hold", "do", "see"] as const as part}
          {#if rule[part].en}
            <dt>{words().ruleParts[part]}</dt>
            <dd>
              {#if part === "do"}<Sequence moves={rule.sequence} signs={course.signs} />{/if}
              {say(rule[part])}
            </dd>
          {/if}
        {/each}
      </dl>
    </li>
  {/each}
</ol>

<style>
  li {
    padding: 10px 12px;
    border-radius: 16px;
    background: var(--sunk);
  }
  .pictures {
    display: flex;
    gap: 12px;
    align-items: center;
    justify-content: center;
    margin-bottom: 8px;
    color: var(--soft);
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 4px 10px;
  }
  dt {
    color: var(--soft);
    font-weight: 800;
    white-space: nowrap;
  }
</style>
