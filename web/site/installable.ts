/** What a phone needs to put the site on its home screen: a manifest, icons and Apple's tags. */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Plugin } from "vite";

const NAME = "unshuffle";
const MANIFEST = "manifest.webmanifest";
/** The page's background in each theme, as in style.css. */
const PAGE = { light: "#f6f4ef", dark: "#131219" };
const APPLE_SIZE = 180;
const SIZES = [192, 512];

/** The logo on a full square. It stays inside the circle that a launcher's mask may not cut. */
function iconDrawing(): string {
  const logo = readFileSync("src/ui/logo.svg", "utf8");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
    <rect width="100" height="100" fill="${PAGE.dark}"/>
    ${logo.replace("<svg", '<svg x="17" y="16.5" width="66" height="66"')}
  </svg>`;
}

export function installable(): Plugin {
  const icons = new Map<number, string>();
  return {
    name: "installable",

    async renderStart() {
      // Imported late, as the installed app's page is built without it.
      const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
      const wasm = createRequire(import.meta.url).resolve("@resvg/resvg-wasm/index_bg.wasm");
      await initWasm(readFileSync(wasm));
      for (const size of [APPLE_SIZE, ...SIZES]) {
        const image = new Resvg(iconDrawing(), { fitTo: { mode: "width", value: size } }).render();
        const source = image.asPng();
        const file = this.emitFile({ type: "asset", name: `icon-${size}.png`, source });
        icons.set(size, this.getFileName(file));
      }
      // Every address is relative to the manifest, so that the site works under any sub-path.
      const manifest = {
        name: NAME,
        short_name: NAME,
        description: "Show it a Rubik's cube, and follow the solution step by step.",
        start_url: "./",
        scope: "./",
        display: "standalone",
        background_color: PAGE.light,
        theme_color: PAGE.light,
        icons: SIZES.flatMap((size) =>
          ["any", "maskable"].map((purpose) => ({
            src: icons.get(size),
            sizes: `${size}x${size}`,
            type: "image/png",
            purpose,
          })),
        ),
      };
      this.emitFile({ type: "asset", fileName: MANIFEST, source: JSON.stringify(manifest) });
    },

    transformIndexHtml: () =>
      [
        { tag: "link", attrs: { rel: "manifest", href: MANIFEST } },
        { tag: "link", attrs: { rel: "apple-touch-icon", href: icons.get(APPLE_SIZE) } },
        { tag: "meta", attrs: { name: "apple-mobile-web-app-title", content: NAME } },
        { tag: "meta", attrs: { name: "apple-mobile-web-app-capable", content: "yes" } },
        { tag: "meta", attrs: { name: "mobile-web-app-capable", content: "yes" } },
        ...Object.entries(PAGE).map(([theme, content]) => ({
          tag: "meta",
          attrs: { name: "theme-color", content, media: `(prefers-color-scheme: ${theme})` },
        })),
      ].map((tag) => ({ ...tag, injectTo: "head" })),
  };
}
