import { expect, test } from "vitest";
import { steadied } from "./steady";

/** What is shown for frames that come 200 ms apart. A capital is urgent. */
function shown(frames: string) {
  const steady = steadied<string>(1000);
  return [...frames]
    .map((frame, at) => steady(frame.toLowerCase(), 200 * at, frame < "a"))
    .join("");
}

test("a stray frame is never shown", () => {
  expect(shown("aaaaaabaaaaaabaa")).toBe("aaaaaaaaaaaaaaaa");
});

test("two values that take turns don't flicker", () => {
  expect(shown("abababababababab")).toBe("aaaaaaaaaaaaaaaa");
});

test("a lasting change is shown, and stays long enough to be read", () => {
  expect(shown("aaaaaabbbbcccccc")).toBe("aaaaaaaaabbbbbcc");
});

test("an urgent value is shown at once", () => {
  expect(shown("aaBbCcc")).toBe("aabbccc");
});
