import { execFileSync } from "node:child_process";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type Plugin } from "vite";
import { installable } from "./site/installable.ts";

/** The module "virtual:puzzles" is what Python says of each puzzle. It needs no installed package. */
function puzzles(): Plugin {
  const { PYTHON = "python3", UNSHUFFLE_SOURCE = "../src" } = process.env;
  function source() {
    const printed = execFileSync(PYTHON, ["-BES", "-m", "unshuffle.app.descriptions"], {
      cwd: UNSHUFFLE_SOURCE,
      encoding: "utf8",
    });
    // A browser reads JSON several times faster than the same value as code.
    return `export default JSON.parse(${JSON.stringify(printed)})`;
  }
  return {
    name: "puzzles",
    resolveId: (id) => (id === "virtual:puzzles" ? `\0${id}` : undefined),
    load: (id) => (id === "\0virtual:puzzles" ? source() : undefined),
  };
}

/** The site begins with early.ts. That imports the page late, but its download doesn't wait. */
const earlyStart = (): Plugin[] => [
  {
    name: "early-entry",
    transformIndexHtml: { order: "pre", handler: (html) => html.replace("main.ts", "early.ts") },
  },
  {
    name: "preloaded-page",
    transformIndexHtml: (_, { chunk }) =>
      chunk!.dynamicImports.map((file) => ({
        tag: "link",
        attrs: { rel: "modulepreload", crossorigin: true, href: `./${file}` },
        injectTo: "head",
      })),
  },
];

// `--mode site` builds the page that solves in the browser. Any other mode talks to the server.
export default defineConfig(({ mode }) => ({
  base: "./",
  plugins: [
    svelte({ configFile: false }),
    puzzles(),
    mode === "site" && [earlyStart(), installable()],
  ],
  worker: { format: "es" },
  build: {
    outDir: "../build/page",
    emptyOutDir: true,
    cssCodeSplit: false,
    chunkSizeWarningLimit: 1000,
  },
}));
