/**
 * Keeps Python's tables from one visit to the next, in IndexedDB.
 *
 * A table is stored as a File, which is only a handle. Python sees a link to it in WORKERFS, so
 * none of its bytes are read, or take memory, until a search opens it.
 */
import type { PyodideInterface } from "pyodide";
import { blobOf, discard, free } from "./memory";

export const TABLES = "/tables";
const STORE = "tables";

/** A file in Emscripten's MEMFS. */
type InMemory = ReturnType<PyodideInterface["FS"]["lookupPath"]>["node"] & {
  contents: Uint8Array<ArrayBuffer>;
  usedBytes: number;
};

const done = <T>(request: IDBRequest<T>) =>
  new Promise<T>((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function openDatabase() {
  // The first release kept them here, in a form that had to be loaded whole.
  indexedDB.deleteDatabase("/tables");
  const opening = indexedDB.open("unshuffle");
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "name" });
  const database = await done(opening);
  const files: File[] = await done(database.transaction(STORE).objectStore(STORE).getAll());
  return { database, files };
}

/** Where storage is refused or full, the tables are simply built again at the next visit. */
export const findKept = () => openDatabase().catch(() => undefined);
type Kept = Awaited<ReturnType<typeof findKept>>;

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };
type Stream = { node: { contents: Blob } };

/** As WORKERFS reads, except that it leaves no copy of the table behind as garbage. */
function read({ node }: Stream, heap: Int8Array, offset: number, length: number, from: number) {
  const part = new FileReaderSync().readAsArrayBuffer(node.contents.slice(from, from + length));
  const { byteLength } = part;
  heap.set(new Int8Array(part), offset);
  discard(part);
  return byteLength;
}

/** Fills the folder TABLES. Returns the function that keeps whatever Python has changed there. */
export function mountTables(FS: PyodideInterface["FS"], kept: Kept): () => Promise<unknown> {
  const linked = new Set<string>();
  const mountOf = (name: string) => `/kept/${name}`;

  function link(file: File) {
    FS.mkdirTree(mountOf(file.name));
    FS.mount(FS.filesystems.WORKERFS, { files: [file] }, mountOf(file.name));
    FS.symlink(`${mountOf(file.name)}/${file.name}`, `${TABLES}/${file.name}`);
    linked.add(file.name);
  }

  async function change(act: (store: IDBObjectStore) => IDBRequest) {
    if (kept) await done(act(kept.database.transaction(STORE, "readwrite").objectStore(STORE)));
  }

  const nodeOf = (name: string) => FS.lookupPath(`${TABLES}/${name}`, {}).node as InMemory;
  const begun = new WeakSet<InMemory>();

  async function keep(name: string) {
    const node = nodeOf(name);
    if (begun.has(node)) return;
    begun.add(node);
    // `FS.readFile` would make one more copy, just when the tab's memory is at its peak.
    const { contents, usedBytes } = node;
    const file = new File([await blobOf(contents.subarray(0, usedBytes))], name);
    // Python may have written it anew meanwhile.
    if (nodeOf(name) !== node) return;
    FS.unlink(`${TABLES}/${name}`);
    free(contents.buffer);
    link(file);
    await change((store) => store.put(file));
  }

  Object.assign((FS.filesystems.WORKERFS as unknown as { stream_ops: object }).stream_ops, {
    read,
  });
  FS.mkdir(TABLES);
  kept?.files.forEach(link);

  return () => {
    const names = FS.readdir(TABLES).filter((name: string) => name.endsWith(".table"));
    const isNew = (name: string) => FS.isFile(FS.lstat(`${TABLES}/${name}`).mode);
    for (const name of linked) {
      if (names.includes(name) && !isNew(name)) continue;
      FS.unmount(mountOf(name));
      linked.delete(name);
      change((store) => store.delete(name)).catch(console.warn);
    }
    return Promise.all(names.filter(isNew).map((name: string) => keep(name).catch(console.warn)));
  };
}
