/** For the worker's large buffers, as a phone gives a tab little memory. */

const PART_BYTES = 4 << 20;

/** Empties a buffer at once, since a worker seldom collects its garbage. */
export const free = (buffer: ArrayBufferLike & { transfer?(bytes: number): void }) =>
  buffer.transfer?.(0);

const nowhere = new MessageChannel();
nowhere.port2.close();

/** `free` for a buffer that the browser made, which Chromium keeps until it is sent somewhere. */
export const discard = (buffer: ArrayBuffer) => nowhere.port1.postMessage(null, [buffer]);

/** A Blob is a second copy until the browser has taken it out of the tab, so it is made in parts. */
export async function blobOf(bytes: Uint8Array<ArrayBuffer>): Promise<Blob> {
  const parts = [];
  for (let start = 0; start < bytes.length; start += PART_BYTES) {
    const part = new Blob([bytes.subarray(start, start + PART_BYTES)]);
    await part.slice(-1).arrayBuffer();
    parts.push(part);
  }
  return new Blob(parts);
}
