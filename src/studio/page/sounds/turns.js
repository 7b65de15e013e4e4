// Keeping requests from overtaking each other.

/** Gives a function that runs each job once those before it have settled. */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /**
   * @template Result
   * @param {() => Promise<Result>} job
   */
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * However often it is asked while the job runs, the job runs once more. So the server never has
 * more than one of these from a page, and the last word is always on the newest state.
 * @param {() => Promise<unknown>} job
 */
export function coalesced(job) {
  const turn = inTurn();
  /** @type {Promise<unknown> | null} */
  let waiting = null;
  return () =>
    (waiting ??= turn(() => {
      waiting = null;
      return job();
    }));
}
