import { Solver } from "./solver.js";

/** Steps that replace one another, on a worker of their own: so stopping one disturbs nothing else in a match. */
export class Activity {
  private readonly solver = new Solver();
  private running: symbol | undefined;

  constructor(private readonly onChange: () => void = () => {}) {}

  get isRunning(): boolean {
    return this.running !== undefined;
  }

  /** Stops the step before. Gives the result to `use`, or fails with the step's error, unless it is stopped first. */
  async run<Result>(step: (solver: Solver) => Promise<Result>, use: (result: Result) => void): Promise<void> {
    this.stop();
    const own = Symbol();
    this.running = own;
    this.onChange();
    const [outcome] = await Promise.allSettled([step(this.solver)]);
    if (this.running !== own) return;
    this.running = undefined;
    this.onChange();
    if (outcome.status === "rejected") throw outcome.reason;
    use(outcome.value);
  }

  stop(): void {
    if (this.running) this.end();
  }

  /** Also frees the memory of a worker at rest. */
  end(): void {
    this.running = undefined;
    this.solver.end();
    this.onChange();
  }
}
