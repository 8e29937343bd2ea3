// The service worker of the first release, unchanged. Visitors may still have it.

// Several sites may share a host, and so its caches.
const FAMILY = `unshuffle ${registration.scope} `;
const CACHE = FAMILY + BUILD.id;

addEventListener("install", (event) => {
  // The page is the one file that keeps its name, so the browser's copy of it may be an old one.
  const requests = BUILD.files.map(
    (file) => new Request(file, { cache: file === "index.html" ? "reload" : "default" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// A new build takes over only when no page of the old one is open.
addEventListener("activate", (event) => event.waitUntil(forgetOldBuilds()));

async function forgetOldBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
}

addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

async function answer(request) {
  const isPage = request.url.split(/[?#]/)[0] === registration.scope;
  const kept = await caches.match(isPage ? "index.html" : request, {
    cacheName: CACHE,
    ignoreSearch: true,
    ignoreVary: true,
  });
  // Some hosts redirect index.html, and a browser won't open a page that says it was redirected.
  return kept ? new Response(kept.body, kept) : fetch(request);
}
