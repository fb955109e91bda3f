// A proof as files for Walnut, laid out as its own folder is. Walnut decides each sentence with its own automata. What
// it is given besides the guess, an adder or a floor, the commands check first.
import type { Job } from "../../runtime/job.js";
import type { Numeration } from "../../theory/automata/numeration.js";
import { Prover } from "../../theory/automata/prover.js";
import { type DigitAutomaton, publish } from "../../theory/automata/published.js";
import { apply, define, equal, plus, type Relation, TRUE, variable } from "../../theory/automata/sentence.js";
import type { Proof } from "../../theory/proofs/cold.js";
import { FLOOR } from "../../theory/proofs/forms.js";
import { PREFIX, WalnutCommands } from "./walnut-commands.js";

export const COMMAND_FILE: string = "nimber.txt";
const SHIPPED: Readonly<Record<string, string>> = { zeckendorf: "msd_fib", tribonacci: "msd_trib" };

function shippedBase({ name, radix }: Numeration): string | undefined {
  return name.startsWith("base-") ? `msd_${radix}` : SHIPPED[name];
}

function automatonFile(automaton: DigitAutomaton, alphabets: readonly string[]): string {
  const states = automaton.map(({ accepts, edges }, state) => [
    `\n${state} ${Number(accepts)}`,
    ...edges.map(({ digits, to }) => `${digits.join(" ")} -> ${to}`),
  ]);
  return `${[alphabets.join(" "), ...(states.length > 0 ? states.flat() : ["\n0 0"])].join("\n")}\n`;
}

/** The numbers that end in an odd count of zeros. */
function oddZeros(radix: number): DigitAutomaton {
  const [ZERO, EVEN, ODD] = [0, 1, 2];
  return [ZERO, ODD, EVEN].map((afterZero, state) => ({
    accepts: state === ODD,
    edges: Array.from({ length: radix }, (_, digit) => ({ digits: [digit], to: digit === 0 ? afterZero : EVEN })),
  }));
}

/** By induction on y, from the order of the words alone. */
function checkAdder(commands: WalnutCommands): void {
  commands.add("def", `${PREFIX}next`, "x<y & ~(E z x<z & z<y)");
  commands.add("eval", `${PREFIX}adder_starts`, "A x,z x+0=z <=> x=z");
  const step = `$${PREFIX}next`;
  commands.add(
    "eval",
    `${PREFIX}adder_steps`,
    `A x,s,t (s>0) => (x+s=t <=> (E z (E y ${step}(y,s) & x+y=z) & ${step}(z,t)))`,
  );
}

/** floor((n + 1) * slope) rises just at the n whose Ostrowski digits end in an odd count of zeros. */
function checkFloor(commands: WalnutCommands): void {
  const [floor, odd] = [`$${commands.nameOf(FLOOR)}`, `$${PREFIX}odd_zeros`];
  commands.add("eval", `${PREFIX}floor_starts`, `A m ${floor}(0,m) <=> m=0`);
  const step = `(${odd}(n) & m>0 & ${floor}(n-1,m-1)) | (~${odd}(n) & ${floor}(n-1,m))`;
  commands.add("eval", `${PREFIX}floor_steps`, `A n,m (n>0) => (${floor}(n,m) <=> (${step}))`);
}

/** Each file's text, by its path. Every `eval` of the command file prints TRUE if the proof holds. */
export async function walnutFiles({ sentences, ending, mistakes }: Proof, job: Job): Promise<Map<string, string>> {
  const { numeration } = sentences;
  const { phases, preperiod, radix } = numeration;
  const prover = new Prover(numeration, job);
  const base = shippedBase(numeration) ?? `msd_ost${phases.map(([quotient]) => quotient).join("_")}r${preperiod}`;
  const files = new Map<string, string>();
  async function addFile(path: string, relation: Relation, alphabet: string): Promise<void> {
    const alphabets = relation.parameters.map(() => alphabet);
    files.set(`${path}.txt`, automatonFile(await publish(prover, await prover.automatonOf(relation)), alphabets));
  }

  const commands = new WalnutCommands(base);
  if (!shippedBase(numeration)) {
    const digits = `{${Array.from({ length: radix }, (_, digit) => digit).join(", ")}}`;
    const adder = define("adder", 3, ([x, y, z]) => equal(plus(variable(x), variable(y)), variable(z)));
    await addFile(
      `Custom Bases/${base}`,
      define("valid", 1, () => TRUE),
      digits,
    );
    await addFile(`Custom Bases/${base}_addition`, adder, digits);
    checkAdder(commands);
  }
  commands.refute("play_ends", ending);
  for (const wrong of mistakes) commands.refute(`never_${wrong.name}`, apply(wrong, wrong.parameters));
  if (commands.given.has(FLOOR)) {
    files.set(`Automata Library/${PREFIX}odd_zeros.txt`, automatonFile(oddZeros(radix), [base]));
    checkFloor(commands);
  }
  for (const [relation, name] of commands.given) await addFile(`Automata Library/${name}`, relation, base);
  return files.set(`Command Files/${COMMAND_FILE}`, `${commands.lines.join("\n")}\n`);
}
