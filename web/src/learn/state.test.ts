import { expect, test } from "vitest";
import { marked } from "../cube/marks";
import { CUBE, moved } from "../cube/puzzles";
import { freshPlace, readLink, writeLink } from "../state/links";
import { progressOf } from "./progress";
import { actions, routing } from "./state";

const { askForHint, carryOn, go, newCase, openLesson, practise, resume, turn, undo } = actions;
const { opened, placeOf, revisited } = routing;
const after = (...moves: string[]) =>
  moves.reduce((cube, move) => moved(CUBE, cube, move), CUBE.solved);
const TURNED = { cube: after("R"), hold: CUBE.scheme };
const idea = openLesson(opened(freshPlace("learn")), "top-face");
const working = askForHint(turn(practise(idea, 7), TURNED), TURNED.cube);

test("a look at the rules, by button or by Back, loses no practice", () => {
  expect(practise(openLesson(go(working, "lessons"), "top-face"), 8)).toEqual(working);
  expect(revisited(revisited(working, placeOf(idea)), placeOf(working))).toEqual(working);
});

test("Back from the next lesson finds the earlier case as it was turned", () => {
  const back = revisited(openLesson(working, "top-corners"), placeOf(working));
  expect([back.lesson, back.seed, back.present]).toEqual(["top-face", 7, TURNED]);
});

test.each(["idea", "example", "real"])("Back and Forward to %s find its own lesson", (screen) => {
  const place = placeOf(go(openLesson(working, "top-corners"), screen));
  expect(placeOf(revisited(working, place))).toEqual(place);
});

test("a new case has no hint and nothing to undo, and a real cube is first set up", () => {
  const fresh = newCase(working, 8, "cube");
  expect([fresh.screen, fresh.hint, undo(fresh).present.cube]).toEqual(["setup", undefined, ""]);
});

test("the user's own cube goes on to the next lesson only by its hints", () => {
  const own = resume(working, 9, "cross", TURNED);
  expect(practise(carryOn(own, "middle-edges"), 1).present).toEqual(TURNED);
  expect(practise(openLesson(own, "middle-edges"), 1)).toMatchObject({ on: "screen", seed: 1 });
});

test("a link holds the practice", () => {
  const place = placeOf(working);
  expect(readLink(writeLink("learn", place))).toEqual({ page: "learn", place });
  expect(readLink("#v=1&page=learn&lesson=daisy")).toBe("damaged");
});

test("a hint follows a half turn that is made in quarters, and no other way", () => {
  const at = (...moves: string[]) => progressOf(CUBE, CUBE.solved, ["U", "F2"], after(...moves));
  expect(at()).toEqual({ made: 0, next: "U" });
  expect(at("U", "F'")).toEqual({ made: 1, next: "F'" });
  expect(at("U", "F", "F")).toEqual({ made: 2, next: undefined });
  expect(at("U'")).toBeUndefined();
});

test("marks stay with their stickers", () => {
  const { colours, framed } = marked(CUBE, after("F"), { shown: ["WG", "GW"], framed: ["WG"] });
  expect([colours.replaceAll("*", ""), framed]).toEqual(["GW", [41]]);
});
