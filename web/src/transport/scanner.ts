/** The site's scanner, with NumPy, is an archive of its own that is fetched when first wanted. */
import { en } from "../words/en";
import { ja } from "../words/ja";
import { decompress } from "./archives";
import { lookForRelease } from "./offline";
import type { Failure } from "./protocol";

const ARCHIVE = `${import.meta.env.VITE_PYTHON}/scanner.archive`;
/** A host's Content-Length may be missing, or count compressed bytes. */
const BYTES = Number(import.meta.env.VITE_SCANNER_BYTES);
/** A download that brings nothing for this long has failed, so that it can be tried afresh. */
const STALL_MILLISECONDS = 30_000;

export const needsScanner = (request: string) => /^(photos|camera)\//.test(request);

const failure = (why: "noScanner" | "oldRelease"): Failure => ({
  status: "limit",
  problems: [{ message: { en: en[why], ja: ja[why] }, stickers: [] }],
});

/** The browser may have kept whatever came instead of the archive. */
let cache: RequestCache = "default";

export async function fetchScanner(
  onprogress: (fraction: number) => void,
): Promise<ArrayBuffer | Failure> {
  const stalled = new AbortController();
  const watch = () => setTimeout(() => stalled.abort(), STALL_MILLISECONDS);
  let timer = watch();
  try {
    const response = await fetch(ARCHIVE, { cache, signal: stalled.signal });
    if (response.status === 404 && (await lookForRelease())) return failure("oldRelease");
    let fetched = 0;
    const counter = new TransformStream({
      transform(chunk, next) {
        clearTimeout(timer);
        timer = watch();
        fetched += chunk.length;
        onprogress(Math.min(1, fetched / BYTES));
        next.enqueue(chunk);
      },
    });
    return await decompress(response.body!.pipeThrough(counter));
  } catch {
    return failure("noScanner");
  } finally {
    clearTimeout(timer);
    cache = "reload";
  }
}
