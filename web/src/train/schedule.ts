/** Which case comes next: slow and missed ones come more often. */
import type { Attempt } from "./attempts";

/** So many of a case's latest attempts count. */
const RECENT = 3;
/** An attempt in the usual time weighs 1. */
const [FASTEST, SLOWEST, MISSED, UNSEEN] = [0.5, 4, 6, 2];

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

export const timesOf = (attempts: Attempt[]) =>
  attempts.flatMap(({ ms, missed }) => (ms === null || missed ? [] : [ms]));

export const meanOf = (times: number[]) => (times.length ? sum(times) / times.length : undefined);

/** `attempts` are those of one drill, oldest first. */
export function recentByCase(attempts: Attempt[]): Map<string | null, Attempt[]> {
  const recent = new Map<string | null, Attempt[]>();
  for (const each of attempts)
    recent.set(each.case, [...(recent.get(each.case) ?? []), each].slice(-RECENT));
  return recent;
}

export function weightsOf(names: string[], attempts: Attempt[]): number[] {
  const byCase = recentByCase(attempts);
  const recent = names.map((name) => byCase.get(name) ?? []);
  const times = timesOf(recent.flat()).sort((a, b) => a - b);
  const median = times[(times.length - 1) >> 1] || 1;
  const weigh = ({ ms, missed }: Attempt) =>
    ms === null || missed ? MISSED : Math.max(FASTEST, Math.min(SLOWEST, (ms / median) ** 2));
  return recent.map((each) => meanOf(each.map(weigh)) ?? UNSEEN);
}

/** Never the last case again, unless there are so few that this would give the next one away. */
export function nextCase(names: string[], attempts: Attempt[], random = Math.random): string {
  const last = names.length > 2 ? attempts.at(-1)?.case : undefined;
  const weights = weightsOf(names, attempts).map((each, at) => (names[at] === last ? 0 : each));
  let left = random() * sum(weights);
  return names.find((_, at) => (left -= weights[at]) < 0) ?? names[0];
}

export const seconds = (ms: number) => (Math.floor(ms / 10) / 100).toFixed(2);
