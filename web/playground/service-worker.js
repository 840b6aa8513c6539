// Keeps the site's own files, so that it opens without a network. The build puts `BUILD` above this line.
/* global BUILD */

// Other sites on the same host share the caches, so the name has this site's folder in it.
const PREFIX = `denumerant ${self.registration.scope} `;
const CACHE = PREFIX + BUILD.version;
const PAGE = new URL("./", self.location).href;
const KEPT = new Set(BUILD.files.map((file) => new URL(file, self.location).href));

self.addEventListener("install", (event) => {
  // The browser's own cache may hold the page of an older build. The other files have their content in their names.
  const requests = [...KEPT].map((url) =>
    url === PAGE ? new Request(new URL("index.html", PAGE), { cache: "no-cache" }) : new Request(url),
  );
  event.waitUntil(Promise.all(requests.map(keep)).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderBuilds().then(() => self.clients.claim()));
});

self.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = (origin + pathname).replace(/\/index\.html$/, "/");
  if (!KEPT.has(url)) {
    return;
  }
  const kept = () => caches.match(url, { cacheName: CACHE });
  // The page comes from the network if it can, so that a new release shows at once.
  event.respondWith(
    url === PAGE ? fetch(event.request).catch(kept) : kept().then((response) => response ?? fetch(event.request)),
  );
});

async function keep(request) {
  const response = await fetch(request);
  if (!response.ok) {
    throw new Error(`cannot keep ${request.url}: the server answers ${response.status}`);
  }
  // Some hosts redirect index.html to its folder, and a browser will not open a page from a redirected response.
  const copy = new Response(response.body, response);
  await (await caches.open(CACHE)).put(request.url.replace(/\/index\.html$/, "/"), copy);
}

async function dropOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
}
