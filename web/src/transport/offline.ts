/** The page's side of the service worker, which is web/site/offline.js. */

/** Plain HTTP has none. */
const workers: ServiceWorkerContainer | undefined = navigator.serviceWorker;
const tell = (message: object) => workers?.ready.then(({ active }) => active?.postMessage(message));

export function keepSite() {
  workers?.register("offline.js").catch(console.warn);
  tell({ opened: import.meta.url });
  // On an iPhone the installed site has storage of its own, and there is no event.
  if (matchMedia("(display-mode: standalone)").matches) keepScanner();
}

/** Has the scanner kept for use offline. Asking again is cheap, and mends a failed download. */
export const keepScanner = () => tell({ keep: "scanner" });

/** Whether the host has a newer release than this page. If so, a reload will open it. */
export async function lookForRelease(): Promise<boolean> {
  // Unlike the page itself, its list of files is never answered from the service worker's copy.
  const files = await (await fetch("offline.js", { cache: "no-store" })).text();
  if (!files.startsWith("const BUILD") || files.includes(import.meta.env.VITE_PYTHON)) return false;
  const registration = await workers?.getRegistration();
  await registration?.update();
  const next = registration?.installing ?? registration?.waiting;
  while (next && !["activated", "redundant"].includes(next.state)) {
    await new Promise((changed) => (next.onstatechange = changed));
  }
  return true;
}
