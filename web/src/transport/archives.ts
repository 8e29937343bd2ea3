/** The site's Python comes in archives, which web/site/pack.py makes and archives.py installs. */

/** Rejects if the archive is cut short, or is something else such as a hotel network's own page. */
export const decompress = (archive: ReadableStream<Uint8Array<ArrayBuffer>>) =>
  new Response(archive.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
