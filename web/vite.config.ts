import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";

// `--mode site` builds the page that solves in the browser. Any other mode talks to the server.
export default defineConfig({
  base: "./",
  plugins: [svelte({ configFile: false })],
  worker: { format: "es" },
  build: { outDir: "../build/page", emptyOutDir: true, chunkSizeWarningLimit: 1000 },
});
