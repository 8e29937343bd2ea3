import { expect, test } from "vitest";
import { freshPlace, readLink, writeLink } from "../state/links";
import { actions, routing } from "./state";

const SOLVE = { scramble: "R U", solution: "U'@0 // a & b\nR'@120" };
const fresh = routing.opened(freshPlace("review"));
const playing = actions.stepTo(actions.play(actions.reviewNew(fresh, SOLVE), 2, 1), 3, true);

test("a link holds the solve, with its times and comments, and what is being played", () => {
  const place = routing.placeOf(playing);
  expect(readLink(writeLink("review", place))).toEqual({ page: "review", place });
  expect(routing.opened(place)).toMatchObject({ asked: SOLVE, stage: 2, way: 1, step: 3 });
});

test("Back and Forward keep what was typed, and the step that was reached", () => {
  const typed = actions.type(routing.revisited(playing, freshPlace("review")), { scramble: "F" });
  const again = routing.revisited(typed, { ...routing.placeOf(playing), step: 0 });
  expect(again).toMatchObject({ screen: "follow", typed: { scramble: "F" }, step: 3 });
  expect(again.playing).toBe(false);
});

test("a chosen method is kept within an export, and dropped for a new solve", () => {
  const roux = actions.setMethod(playing, "roux");
  const other = { scramble: "F", solution: "F'" };
  expect(roux.stage).toBe(0);
  expect(actions.review(roux, other).method).toBe("roux");
  expect(actions.reviewNew(roux, SOLVE).method).toBe("roux");
  expect(actions.reviewNew(roux, other).method).toBe("auto");
});
