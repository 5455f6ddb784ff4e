// The service worker, which keeps one whole release of the site for use offline.
//
// A new release is fetched in the background, and takes over once every window of the old one has
// closed, so that no page mixes the two. It never touches IndexedDB, where the user's data is.

// The build fills these two in.
const RELEASE = "";
const FILES = [""];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other sites, and other copies of this one, may share the host.
const PREFIX = `cazique ${worker.registration.scope} `;
const CACHE = PREFIX + RELEASE;

worker.addEventListener("install", (event) => {
  const requests = FILES.filter((name) => name !== "offline.js").map(
    (name) => new Request(name, { cache: "no-cache" }),
  );
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

worker.addEventListener("activate", (event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const tidy = async () => Promise.all((await caches.keys()).filter(isOld).map((name) => caches.delete(name)));
  event.waitUntil(tidy().then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  event.respondWith(
    caches.match(address, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
  );
});
