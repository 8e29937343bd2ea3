import { expect, test } from "vitest";
import { freshPlace } from "../state/links";
import { actions, routing } from "./state";

test("strokes that are dropped leave the goal, other changes and Undo as they were", () => {
  const chosen = actions.setSide(routing.opened(freshPlace("finder")), "goal", "eo-cross");
  const ticked = (state: typeof chosen) => actions.setOptions(state, { turns: "R U" });
  const painted = actions.paint(ticked(actions.paint(chosen, 0, "R")), 1, "G");
  const { present, past } = ticked(chosen);
  expect(painted.present.strokes).toHaveLength(2);
  expect(actions.dropStrokes(painted)).toMatchObject({ present, past });
});
