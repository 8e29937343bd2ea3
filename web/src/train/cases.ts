/** Chosen cases as a link holds them: names and whole families, with commas. Empty is all. */
import type { DrillCase } from "../transport/protocol";

const NONE = "none";

export function familiesOf(cases: DrillCase[]): [string, DrillCase[]][] {
  const names = new Set(cases.map(({ family }) => family));
  return [...names].map((name) => [name, cases.filter(({ family }) => family === name)]);
}

export function readChosen(cases: DrillCase[], text: string): string[] {
  const listed = new Set(text.split(","));
  const chosen = cases.filter(
    ({ name, family }) => !text || listed.has(name) || listed.has(family),
  );
  return chosen.map(({ name }) => name);
}

export function writeChosen(cases: DrillCase[], names: string[]): string {
  const chosen = new Set(names);
  if (cases.every(({ name }) => chosen.has(name))) return "";
  const listed = familiesOf(cases).flatMap(([family, members]) => {
    const kept = members.map(({ name }) => name).filter((name) => chosen.has(name));
    return kept.length === members.length ? [family] : kept;
  });
  return listed.join(",") || NONE;
}
