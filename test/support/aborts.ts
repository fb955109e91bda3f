/**
 * A signal that aborts when a run looks at it for the nth time. Unlike a timer, it can land on any point where a run
 * may be cancelled, however fast the machine. `looks` counts them.
 */
export function abortAtLook(nth = Number.POSITIVE_INFINITY) {
  const controller = new AbortController();
  return Object.defineProperties(controller.signal, {
    looks: { value: 0, writable: true },
    aborted: {
      get() {
        if (++this.looks === nth) controller.abort();
        return this.looks >= nth;
      },
    },
  });
}
