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

/** A picture from a share sheet. It is only in memory, and only until the page has taken it. @type {unknown} */
let shared;

/** @param {Request} request */
async function share(request) {
  const picture = shared;
  shared = request.method === "POST" ? (await request.formData()).get("picture") : undefined;
  if (request.method === "POST") return Response.redirect(`${worker.registration.scope}#/shared`, 303);
  return picture instanceof Blob ? new Response(picture) : new Response(null, { status: 404 });
}

worker.addEventListener("fetch", (event) => {
  const address = event.request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  if (address === `${worker.registration.scope}shared`) return event.respondWith(share(event.request));
  event.respondWith(
    caches.match(address, { cacheName: CACHE, ignoreVary: true }).then((kept) => kept ?? fetch(event.request)),
  );
});
