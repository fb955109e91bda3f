// The V8 of Node 20 keeps a shared memory's size for each thread, and checks accesses against that copy: atomics,
// `memory.fill` and `memory.copy` always, and all others where it has no trap handler. A thread hears of a growth late,
// and not at all if it was receiving the memory at that moment. So work is offered together with the memory's size.

/**
 * Lets this thread reach the first `pages` pages. Call it after claiming work, since the memory may grow until then. It
 * does nothing on the thread that grew the memory.
 */
// @inline
export function reachPages(pages: u32): void {
  if (u32(memory.size()) < pages) memory.grow(0);
}
