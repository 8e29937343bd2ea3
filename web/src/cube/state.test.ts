import { expect, test } from "vitest";
import { freshPlace, SUNE } from "../state/links";
import { actions, routing, type State } from "./state";

const { addPhoto, follow, go, showCube, undoPhotos } = actions;
const ids = ({ photos }: State) => photos.present.shots.map(({ id }) => id);
const photographed = addPhoto(go(routing.opened(freshPlace("cube")), "photos"), "first");
const solved = follow(go(photographed, "check"), "two-phase", "R", 1);

test("the photos stay until their cube has a solution", () => {
  expect(ids(showCube(go(photographed, "start"), "photos"))).toEqual(["first"]);
});

test.each(["photos", "camera"] as const)("after Back from a solution, %s start afresh", (way) => {
  const another = showCube(go(solved, "start"), way);
  expect(ids(another)).toEqual([]);
  expect(another.scanner).not.toBe(solved.scanner);
  expect(ids(showCube(go(undoPhotos(another), "start"), way))).toEqual(["first"]);
});

test("Back finds a solution's photos, and a change to them keeps them in use", () => {
  const changed = addPhoto(go(solved, "photos"), "second");
  expect(ids(showCube(go(changed, "start"), "photos"))).toEqual(["first", "second"]);
});

test("a lesson's painting outlasts Back, and a legal one is not used again", () => {
  const copy = (state: State) => actions.copyForLesson(state, "check", "YOGWRB");
  const blank = copy(solved);
  const begun = actions.paint(blank, 18, "R");
  expect(copy(go(begun, "start"))).toMatchObject({ present: begun.present, isForLesson: true });
  const finished = actions.confirmLegal(actions.correct(begun, SUNE, []));
  expect(copy(finished).present.cube).toBe(blank.present.cube);
});
