/**
 * Keeps the screen on with a wake lock. Browsers allow one only in a secure context, and while the
 * page is visible. An app on an iPhone's home screen needs iOS 18.4 for it.
 */

let isWanted = false;
/** @type {Promise<WakeLockSentinel | null>} */
let lock = Promise.resolve(null);

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  renew();
}

function renew() {
  lock = lock.then(async (held) => {
    if (!isWanted) return (await held?.release()) ?? null;
    if (held && !held.released) return held;
    return (await navigator.wakeLock?.request().catch(() => null)) ?? null;
  });
}

// Leaving the page drops the lock, and Safari grants one only after a tap.
document.addEventListener("visibilitychange", renew);
addEventListener("click", renew);
