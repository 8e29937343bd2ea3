/** Runs unshuffle under Pyodide, and keeps its tables in IndexedDB. */
import type { News, Order } from "./site";

type Serve = (
  name: string,
  request: string,
  say: (message: string) => void,
  isWanted: () => boolean,
) => void;

const TABLES = "/tables";
/** The folder that scripts/build-site fills, named after what it holds. */
const PYTHON = new URL(`../${import.meta.env.VITE_PYTHON}/`, location.href).href;

const tell = (news: News) => postMessage(news);

async function start() {
  const archive = fetch(`${PYTHON}unshuffle.zip`).then((response) => response.arrayBuffer());
  const { loadPyodide } = await import(/* @vite-ignore */ `${PYTHON}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL: PYTHON, env: { UNSHUFFLE_CACHE: TABLES } });
  const { FS } = pyodide;
  // Where storage is refused or full, the tables are simply built again at the next visit.
  const sync = (load: boolean) => new Promise((done) => FS.syncfs(load, done));
  FS.mkdir(TABLES);
  FS.mount(FS.filesystems.IDBFS, {}, TABLES);
  const loaded = sync(true);
  pyodide.unpackArchive(await archive, "zip");
  const python: { serve: Serve; table_stamp: () => string } =
    pyodide.pyimport("unshuffle.app.browser");
  await loaded;
  let kept = python.table_stamp();
  function keepNewTables() {
    const stamp = python.table_stamp();
    if (stamp !== kept) sync(false);
    kept = stamp;
  }
  tell({ ready: true });
  return { serve: python.serve, keepNewTables };
}

function isWanted(ticket: string): boolean {
  const lookUp = new XMLHttpRequest();
  lookUp.open("GET", ticket, false);
  try {
    lookUp.send();
    return lookUp.status === 200;
  } catch {
    return false;
  }
}

const started = start();
const giveUp = (error: unknown) => tell({ broken: String(error) });
started.catch(giveUp);

onmessage = ({ data: { ticket, name, request } }: MessageEvent<Order>) =>
  started
    .then(({ serve, keepNewTables }) => {
      const say = (message: string) => tell({ ticket, message });
      say(JSON.stringify({ progress: { phase: "searching" } }));
      serve(name, request, say, () => isWanted(ticket));
      keepNewTables();
    })
    .catch(giveUp);
