import { expect, test } from "vitest";
import { freshPlace } from "../state/links";
import { exported, importInto, load, save, type Attempt } from "./attempts";
import { readChosen, writeChosen } from "./cases";
import { nextCase, weightsOf } from "./schedule";
import { actions, routing } from "./state";

/** As the first release wrote it. Never change it. */
const VERSION_1 = `{"format": "unshuffle-train", "version": 1, "attempts": [
{"id":"1k3x9a-p07c2m","at":1767225600000,"drill":"pll","case":"T","scramble":"R U R' U' R' F R2 U' R' U' R U R' F'","hold":"WRGYOB","ms":1840,"missed":false},
{"id":"9fz01q-1b8e4t","at":1767225660000,"drill":"cross","case":"2","scramble":"R F","hold":"YOGWRB","ms":null,"missed":true}
]}
`;
const [FIRST, SECOND]: Attempt[] = JSON.parse(VERSION_1).attempts;

function storageFor(room = Infinity): Storage {
  const items: Record<string, string> = Object.create({
    getItem: (key: string) => items[key] ?? null,
    removeItem: (key: string) => delete items[key],
    setItem(key: string, value: string) {
      if (Object.keys(items).length >= room) throw new Error("QuotaExceededError");
      items[key] = value;
    },
  });
  return items as unknown as Storage;
}

test("version 1 is imported, stored and exported as it always was", () => {
  const storage = storageFor();
  expect(importInto(storage, VERSION_1)).toBe(2);
  expect(storage.getItem("unshuffle-train-1:1k3x9a-p07c2m")).toBe(JSON.stringify(FIRST));
  expect(exported(load(storage))).toBe(VERSION_1);
});

test("an import replaces nothing, repeats nothing, and keeps fields that it doesn't know", () => {
  const storage = storageFor();
  const [mine, noted] = [
    { ...FIRST, missed: true },
    { ...SECOND, note: "slipped" },
  ];
  save(storage, mine);
  expect(importInto(storage, exported([FIRST, noted, noted]))).toBe(1);
  expect(importInto(storage, VERSION_1)).toBe(0);
  expect(load(storage)).toEqual([mine, noted]);
});

test.each([
  ["foreign", ""],
  ["foreign", "null"],
  ["foreign", '{"session1": []}'],
  ["damaged", VERSION_1.slice(0, -20)],
  ["damaged", VERSION_1.replace('"ms":null', '"ms":"1.5"')],
  ["damaged", VERSION_1.replace('"version": 1,', "")],
  ["newer", VERSION_1.replace('"version": 1', '"version": 2')],
  ["full", VERSION_1],
])("a %s file changes nothing", (fault, text) => {
  const storage = storageFor(2);
  save(storage, { ...FIRST, id: "mine" });
  const before = { ...storage };
  expect(importInto(storage, text)).toBe(fault);
  expect({ ...storage }).toEqual(before);
});

test("stored text that is no attempt is passed over", () => {
  const storage = storageFor();
  storage.setItem("unshuffle-train-1:x", "{");
  storage.setItem("unshuffle-train-2:y", JSON.stringify(SECOND));
  save(storage, FIRST);
  expect(load(storage)).toEqual([FIRST]);
});

const tried = (name: string, ms: number | null) => ({ ...FIRST, case: name, ms, missed: !ms });

test("slow and missed cases weigh more, until they are done well again", () => {
  const names = ["usual", "slow", "missed", "fast", "new"];
  const times = [2000, 3000, null, 500].map((ms, at) => tried(names[at], ms));
  expect(weightsOf(names, times)).toEqual([1, 2.25, 6, 0.5, 2]);
  const mended = [...times, ...Array(3).fill(tried("missed", 2000))];
  expect(weightsOf(names, mended)[2]).toBe(1);
});

test("cases come by their weights, and never twice running", () => {
  const attempts = [tried("a", null), tried("b", 1000), tried("c", 1000)];
  const drawn = Array.from({ length: 7 }, (_, at) =>
    nextCase(["a", "b", "c"], attempts, () => (at + 0.5) / 7),
  );
  expect(drawn.join("")).toBe("aaaaaab");
  expect(nextCase(["c"], attempts)).toBe("c");
});

test.each([
  ["", ["T 1", "T 2", "U 1", "U 2"]],
  ["none", []],
  ["T,U 2", ["T 1", "T 2", "U 2"]],
])("the cases %j go into a link and back", (text, names) => {
  const cases = ["T 1", "T 2", "U 1", "U 2"].map((name) => ({ name, family: name[0], cube: "" }));
  expect(writeChosen(cases, names)).toBe(text);
  expect(readChosen(cases, text)).toEqual(names);
});

test("Back skips a scramble that was answered, and Forward finds its answer", () => {
  const drawn = { scramble: "R", hold: "WRGYOB" };
  const drilling = actions.setScramble(
    actions.go(routing.opened(freshPlace("train")), "drill"),
    drawn,
  );
  const answering = actions.answer(actions.setScramble(drilling), drawn);
  const back = routing.revisited(answering, routing.placeOf(drilling));
  expect([back.screen, back.current]).toEqual(["drill", undefined]);
  const changed = actions.choose(actions.go(back, "choose"), { drill: "oll" });
  const forward = routing.revisited(changed, routing.placeOf(answering));
  expect(routing.placeOf(forward)).toEqual(routing.placeOf(answering));
});
