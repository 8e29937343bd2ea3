/**
 * Keeps a copy of Python's memory from just after its imports, so that a later visit skips both
 * them and Python's own start. It is made here since it would nearly double the download.
 *
 * Where storage is refused or full, every visit simply starts afresh.
 */
import { blobOf, free } from "./memory";

/** Several sites may share a host, and so its caches. */
const CACHE = `unshuffle-snapshot ${new URL("..", location.href)}`;
/** The worker's own name changes with its code and with any of the Python. */
const NAME = `${location.href}.snapshot`;

const inStorage = async <Result>(use: () => Promise<Result>) => {
  try {
    return await use();
  } catch (error) {
    console.warn(error);
  }
};

export const findSnapshot = () => inStorage(() => caches.match(NAME, { cacheName: CACHE }));

export const forgetSnapshot = () => inStorage(() => caches.delete(CACHE));

/** It replaces that of any other release, and frees `memory`. */
export const keepSnapshot = (memory: Uint8Array<ArrayBuffer>) =>
  inStorage(async () => {
    const copy = await blobOf(memory).finally(() => free(memory.buffer));
    await caches.delete(CACHE);
    await (await caches.open(CACHE)).put(NAME, new Response(copy));
  });
