// Runs pack.py under Pyodide, since only its Python writes byte code that it can read.
import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const [source, target] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/source", source);
pyodide.mountNodeFS("/here", fileURLToPath(new URL(".", import.meta.url)));
pyodide.mountNodeFS("/target", target);
pyodide.runPython(readFileSync(new URL("pack.py", import.meta.url), "utf8"));
// The site has none of the packages that Pyodide lists.
writeFileSync(`${target}/pyodide-lock.json`, JSON.stringify({ ...pyodide.lockfile, packages: {} }));
