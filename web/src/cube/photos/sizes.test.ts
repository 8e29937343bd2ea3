import { expect, test } from "vitest";
import { CUBE, PUZZLES } from "../puzzles";
import { cubeToShow, needsSecondSearch, sizeForCamera, sizeOfGrid } from "./sizes";

test("photos are searched again unless all that show a cube show a 3x3x3", () => {
  expect(needsSecondSearch([4, 3, 0, 4], 4)).toEqual([false, true, true, false]);
  expect(needsSecondSearch([3, 0, 2, 3], 3)).toEqual([false, true, true, false]);
  expect(needsSecondSearch([3, 0], 3)).toEqual([false, false]);
  expect(needsSecondSearch([4, 0], 0)).toEqual([false, false]);
});

test("the camera is told only a size that it reads and that was really chosen", () => {
  const names = ["2x2x2", "3x3x3", "4x4x4", "5x5x5", "8x8x8", "skewb"];
  expect(names.map((name) => sizeForCamera(PUZZLES[name]))).toEqual([2, null, 4, null, null, null]);
});

test("a placed grid has the size of several photos, or else the chosen one", () => {
  expect(sizeOfGrid(PUZZLES["5x5x5"], 4, 3)).toBe(4);
  expect(sizeOfGrid(PUZZLES["5x5x5"], 4, 1)).toBe(5);
  expect(sizeOfGrid(CUBE, 4, 1)).toBe(4);
  expect(sizeOfGrid(PUZZLES["8x8x8"], 0, 2)).toBe(3);
  expect(cubeToShow(PUZZLES.skewb)).toBe(CUBE);
});
