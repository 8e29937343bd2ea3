import { expect, test } from "vitest";
import { freshPlace, readLink, SUNE, writeLink } from "../state/links";
import type { Scanned } from "../transport/protocol";
import { PUZZLES, moved } from "./puzzles";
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

test("when several cubes fit, the question outlasts a link, and Undo asks it again", () => {
  const four = PUZZLES["4x4x4"];
  const [cube, other] = ["Rw", "Uw"].map((name) => moved(four, four.solved, name));
  const reading = { size: 4, cube, alternatives: [other], doubtful: [5], grids: [] };
  const scanned = reading as unknown as Scanned;
  const asked = actions.showCandidate(actions.accept(photographed, scanned), other);
  expect(asked.present).toMatchObject({ puzzle: "4x4x4", candidates: [cube, other] });

  const place = routing.placeOf(asked);
  expect(readLink(writeLink("cube", place))).toEqual({ page: "cube", place });
  expect(readLink(writeLink("cube", place).replace(`+${other}`, "+WW"))).toBe("damaged");
  expect(routing.opened(place).present.candidates).toEqual([cube, other]);

  const chosen = actions.acceptCandidate(asked);
  expect(chosen.present).toMatchObject({ cube: other, candidates: undefined, doubtful: [] });
  const again = (state: State) => actions.accept(go(state, "photos"), scanned).present;
  expect(again(chosen)).toEqual(asked.present);
  const corrected = actions.correct(chosen, four.solved, []);
  expect(again(corrected)).toBe(corrected.present);
  expect(actions.undo(chosen).present.candidates).toEqual([cube, other]);
});
