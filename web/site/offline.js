// The service worker: keeps the site, so that after one visit it needs no network.
// scripts/build-site puts BUILD above: each file's hash, and an id that changes with any of them.

// Several sites may share a host, and so its caches.
const FAMILY = `unshuffle ${registration.scope} `;
const CACHE = FAMILY + BUILD.id;
const FILES = Object.keys(BUILD.files);
const isScanner = (file) => file.endsWith("/scanner.archive");
const SCANNER = FILES.find(isScanner);
/** The files whose names are the same in every release. */
const UNVERSIONED = ["index.html", "manifest.webmanifest"];

const family = async () => (await caches.keys()).filter((name) => name.startsWith(FAMILY));

/** All of these or none. By their hashes, a host that is between two releases can't mix them. */
async function keep(files) {
  const cache = await caches.open(CACHE);
  const requests = (mode) =>
    files.map(
      (file) =>
        new Request(file, {
          integrity: BUILD.files[file],
          cache: UNVERSIONED.includes(file) ? "reload" : mode,
        }),
    );
  // The page has just fetched most of them, so the browser's own copies are tried first.
  await cache.addAll(requests("force-cache")).catch(() => cache.addAll(requests("reload")));
}

async function hasHadScanner() {
  for (const name of await family()) {
    const kept = await (await caches.open(name)).keys();
    if (kept.some(({ url }) => isScanner(url))) return true;
  }
  return false;
}

/** The scanner waits until it is wanted, but an update never takes it from someone who has it. */
async function install() {
  await keep((await hasHadScanner()) ? FILES : FILES.filter((file) => file !== SCANNER));
  await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));

addEventListener("activate", (event) => event.waitUntil(clients.claim()));

addEventListener("message", (event) => {
  if (event.data.keep === "scanner") event.waitUntil(keepScanner());
  if (event.data.opened) event.waitUntil(forgetOldReleases(event.data.opened));
});

let keepingScanner;

function keepScanner() {
  return (keepingScanner ??= caches
    .match(SCANNER, { cacheName: CACHE, ignoreVary: true })
    .then((kept) => kept ?? keep([SCANNER]))
    .finally(() => (keepingScanner = undefined)));
}

/** An open page of an old release may yet ask for its files, so they stay until there is none. */
async function forgetOldReleases(script) {
  const names = await family();
  const windows = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const isAlone = windows.filter(({ url }) => url.startsWith(registration.scope)).length === 1;
  const isCurrent = script.slice(registration.scope.length) in BUILD.files;
  if (!isAlone || !isCurrent || registration.installing || registration.waiting) return;
  // It may have been fetched while this release was being installed.
  if (await hasHadScanner()) await keepScanner();
  for (const name of names) if (name !== CACHE) await caches.delete(name);
}

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const isPage = request.url.split(/[?#]/)[0] === registration.scope;
  for (const cacheName of [CACHE, ...(await family())]) {
    const options = { cacheName, ignoreSearch: true, ignoreVary: true };
    const kept = await caches.match(isPage ? "index.html" : request, options);
    // Some hosts redirect index.html, and a browser won't open a page that says it was redirected.
    // Any other is left as it is, so that the browser can keep its compiled code with it.
    if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  }
  return fetch(request);
}
