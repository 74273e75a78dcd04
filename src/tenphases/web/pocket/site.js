/** Where this release lies. The page and its worker both read it from their own address. */

export const SITE = new URL("../..", import.meta.url);

export const RELEASE = new URL("..", import.meta.url).pathname.slice(-13, -1);

/** The service worker names its cache in the same way. */
export const CACHE = `tenphases ${SITE.pathname} ${RELEASE}`;
