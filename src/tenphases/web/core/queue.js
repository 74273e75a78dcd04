/** Return a function that runs each piece of work once all the earlier ones have settled. */
export function newQueue() {
  let last = Promise.resolve();
  return (/** @type {() => Promise<void>} */ work) => {
    const done = last.then(work);
    last = done.catch(() => {});
    return done;
  };
}
