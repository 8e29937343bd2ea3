/** The options of CFOP and Roux, which the browser remembers. */
import { settings } from "../state/settings.svelte";
import type { SolveOptions } from "../transport/protocol";

export type SpeedMethod = "cfop" | "roux";

export const hasOptions = (method: string): method is SpeedMethod =>
  method === "cfop" || method === "roux";

export function optionsFor(method: string): SolveOptions {
  if (!hasOptions(method)) return {};
  const { style, bottom, [`${method}Algs` as const]: algs } = settings();
  return { style, bottom, algs: algs.trim() ? algs : undefined };
}
