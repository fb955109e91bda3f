// What the runtime needs from its host. node.ts and browser.ts each provide it.

/**
 * What a pool worker is sent to make it a crew's helper. It helps until it is stopped, or finds no work for a while.
 */
export interface Assignment {
  /** A kernel or a generated module. It imports only env.memory. */
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  /** The export to call, as entry(context, threadIndex). */
  readonly entry: string;
  readonly context: number;
  readonly threadIndex: number;
  /** The address of an i32 that turns non-zero when the helpers must leave. */
  readonly stopFlag: number;
}

export const isStopped = ({ memory, stopFlag }: Assignment): boolean =>
  Atomics.load(new Int32Array(memory.buffer, stopFlag, 1), 0) !== 0;

/** A file with no name, which goes when it is closed or the process ends. Positions count bytes. */
export interface SpillFile {
  write(bytes: Uint8Array, position: number): void;
  read(bytes: Uint8Array, position: number): void;
  close(): void;
}

/** What differs between Node and a browser. `#platform` exports the one that applies. */
export interface Platform {
  readonly cores: number;
  readonly memoryBytes: number;
  /** Whether workers can share a WASM memory. If not, everything runs on the calling thread. */
  readonly sharesMemory: boolean;
  /** The memory that the process holds now. Missing where workers can only be helpers. */
  residentBytes?(): number;
  /** Ends the message when WASM is refused memory. */
  readonly addressAdvice?: string;
  /** The bytes of a text that has a character for each. */
  bytesOf(text: string): Uint8Array<ArrayBuffer>;
  compile(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module>;
  /** Resolves after the event loop has had a turn. */
  yieldToEvents(): Promise<void>;
  /** A timer that does not keep the process alive. Returns its cancel function. */
  whenIdle(milliseconds: number, action: () => void): () => void;
  /** Runs `assist` on a worker; rejects if the worker dies. Does nothing where no worker can start. */
  runAssignment(assignment: Assignment): Promise<void>;
  /**
   * Runs an export of worker.ts on a worker, which `signal` ends; gives undefined if no worker can start. A `port` that
   * is part of `task` moves to the worker. Missing where workers can only be helpers.
   */
  runTask?<Result>(name: string, task: unknown, signal: AbortSignal, port?: MessagePort): Promise<Result | undefined>;
  /** Ends the workers once their tasks are done. Later tasks start new ones. */
  retireWorkers(): Promise<void>;
  /** Missing where there is no disk. */
  openSpillFile?(): SpillFile;
}
