/**
 * The history of attempts, as it is stored and exported. docs/drills.md specifies it. People keep
 * these files, so every release must read every version: add fields freely, but change none.
 */
export type Attempt = {
  id: string;
  /** Milliseconds since 1970. */
  at: number;
  drill: string;
  /** A case's name, a goal's length, or null. */
  case: string | null;
  scramble: string;
  hold: string;
  /** The time taken, or null if the answer was shown instead. */
  ms: number | null;
  missed: boolean;
};

export type ImportFault = "foreign" | "damaged" | "newer" | "full" | "large";

const [FORMAT, VERSION] = ["unshuffle-train", 1];
/** Each attempt has a key of its own, so that no tab writes over what another has added. */
export const PREFIX = `${FORMAT}-${VERSION}:`;

const isText = (value: unknown, pattern: RegExp) =>
  typeof value === "string" && pattern.test(value);
const isTime = (value: unknown) => Number.isFinite(value) && (value as number) >= 0;

function isAttempt(value: unknown): value is Attempt {
  const { id, at, drill, case: name, scramble, hold, ms, missed } = Object(value);
  return (
    isText(id, /^[\w-]{1,64}$/) &&
    isTime(at) &&
    isText(drill, /^[a-z0-9-]+$/) &&
    (name === null || typeof name === "string") &&
    isText(scramble, /^[A-Za-z2' ]+$/) &&
    isText(hold, /^[WYROGB]{6}$/) &&
    (ms === null || isTime(ms)) &&
    typeof missed === "boolean"
  );
}

function parsed(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}

/** Oldest first. Of several with one id, the last is kept. */
export const inOrder = (attempts: Attempt[]) =>
  [...new Map(attempts.map((each) => [each.id, each])).values()].sort((a, b) => a.at - b.at);

export const keysIn = (storage: Storage) =>
  Object.keys(storage).filter((key) => key.startsWith(PREFIX));

export const load = (storage: Storage) =>
  inOrder(
    keysIn(storage)
      .map((key) => parsed(storage.getItem(key)))
      .filter(isAttempt),
  );

export const save = (storage: Storage, attempt: Attempt) =>
  storage.setItem(PREFIX + attempt.id, JSON.stringify(attempt));

export const exported = (attempts: Attempt[]) =>
  `{"format": "${FORMAT}", "version": ${VERSION}, "attempts": [
${attempts.map((each) => JSON.stringify(each)).join(",\n")}
]}\n`;

/** Adds the attempts that aren't there yet, and gives their number. After a fault it adds none. */
export function importInto(storage: Storage, text: string): number | ImportFault {
  const file = parsed(text);
  if (file === undefined) return text.includes(`"${FORMAT}"`) ? "damaged" : "foreign";
  const { format, version, attempts } = Object(file);
  if (format !== FORMAT) return "foreign";
  if (version > VERSION) return "newer";
  if (version !== VERSION || !Array.isArray(attempts) || !attempts.every(isAttempt))
    return "damaged";
  const known = new Set(load(storage).map(({ id }) => id));
  const added = inOrder(attempts).filter(({ id }) => !known.has(id));
  try {
    for (const attempt of added) save(storage, attempt);
  } catch {
    for (const { id } of added) storage.removeItem(PREFIX + id);
    return "full";
  }
  return added.length;
}
