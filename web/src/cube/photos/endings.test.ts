import { expect, test } from "vitest";
import { isCutShort } from "./endings";

const isCut = (text: string) => isCutShort(Uint8Array.from(text, (it) => it.charCodeAt(0)));

const THUMBNAIL = "\xff\xe1\x00\x06\xff\xd8\xff\xd9";
const JPEG = `\xff\xd8\xff${THUMBNAIL}\xff\xda\x00\x02pixels\xff\x00\xd9\xff\xd9`;

test("a JPEG is whole only with its own end, and not by its thumbnail's", () => {
  expect(isCut(JPEG)).toBe(false);
  expect(isCut(`${JPEG}a video`)).toBe(false);
  for (let length = 2; length < JPEG.length; length++) {
    expect(isCut(JPEG.slice(0, length))).toBe(true);
  }
});

test("a PNG needs its last chunk, and other files are left to the browser", () => {
  expect(["\x89PNG IDAT", "\x89PNG IDAT IEND", "RIFF", ""].filter(isCut)).toEqual(["\x89PNG IDAT"]);
});
