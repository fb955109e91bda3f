// A rule's tree as sentences. It follows games/rule/evaluate.ts and interpret.ts: an expression with no value has no
// case, and a test with no value neither holds nor fails.
import { asReal, exact, FUNCTIONS } from "../../games/rule/exact.js";
import {
  asTest,
  callNode,
  constantNode,
  constantOf,
  type Node,
  operandsIf,
  type Rule,
  type RuleMove,
  TESTS,
} from "../../games/rule/syntax.js";
import type { Real } from "../../numbers/real.js";
import { XOR as XOR_READER } from "../automata/atoms.js";
import { exists } from "../automata/exists.js";
import type { Numeration } from "../automata/numeration.js";
import {
  and,
  apply,
  atMost,
  constant,
  equal,
  FALSE,
  less,
  newVariables,
  not,
  or,
  plus,
  type Relation,
  type Sentence,
  type Sum,
  TRUE,
  unequal,
  variable,
} from "../automata/sentence.js";
import {
  added,
  always,
  type Case,
  complement,
  constantForm,
  type Form,
  floorOf,
  formOf,
  multiplied,
  type ScaledFloor,
  scaledFloor,
  someInteger,
  split,
  together,
  truthForm,
  unsayable,
  when,
  wholeOf,
} from "./forms.js";

export const XOR: Relation = { name: "xor", parameters: newVariables(3), reader: () => XOR_READER };

const ZERO = constant(0);
const OPPOSITE: Readonly<Record<string, string>> = { "<": ">=", ">=": "<", ">": "<=", "<=": ">", "=": "!=", "!=": "=" };

/** How a number compares with 0, from its floor. */
function compared(name: string, { floor, isExact }: ScaledFloor): Sentence {
  if (name === "<" || (name === "<=" && !isExact)) return less(floor, ZERO);
  if (name === ">=" || (name === ">" && !isExact)) return atMost(ZERO, floor);
  if (name === "<=" || name === ">") return name === "<=" ? atMost(floor, ZERO) : less(ZERO, floor);
  if (name === "=") return isExact ? equal(floor, ZERO) : FALSE;
  return isExact ? unequal(floor, ZERO) : TRUE;
}

/** Whether some case has a value that meets the condition. */
export const inSomeCase = <Value>(cases: readonly Case<Value>[], condition: (value: Value) => Sentence): Sentence =>
  or(...cases.map(({ locals, guard, value }) => exists(locals, and(guard, condition(value)))));

const asForms = (cases: readonly Case<Sum>[]): Case<Form>[] => split(cases, (sum) => always(formOf(sum)));
const fixedValue = ({ factors, constant: value }: Form): Real | undefined => (factors.size === 0 ? value : undefined);

/** The value is floor(k * slope) for some k >= 1 just if the multiples of the slope pass a whole number there. */
function beattyTest(slopeNode: Node, value: Node): Node {
  const slope = constantOf(slopeNode);
  if (slope === undefined) throw unsayable("has a `beatty` test whose slope varies");
  const one = constantNode(1);
  if (asReal(slope).sign() <= 0) return asTest(callNode("/", one, constantNode(0)));
  const [before, after] = [value, callNode("+", value, one)].map((end) => callNode("/", end, slopeNode));
  const passes = asReal(slope).rational
    ? callNode(">", callNode("ceil", after), callNode("max", one, callNode("ceil", before)))
    : callNode(">", callNode("floor", after), callNode("floor", before));
  const isCount = callNode("=", callNode("abs", value), callNode("floor", value));
  return callNode("and", isCount, passes);
}

/** Expressions, for given values of the heaps and the free names. */
class Scope {
  constructor(
    private readonly numeration: Numeration,
    private readonly slots: readonly Sum[],
  ) {}

  /** Where the test has a value, and that is `outcome`. */
  test(node: Node, outcome: boolean = true): Sentence {
    const test = asTest(node);
    if (test.kind !== "call") return (constantOf(test) !== 0) === outcome ? TRUE : FALSE;
    const { name } = test;
    const [a, b] = test.operands;
    if (name === "not") return this.test(a, !outcome);
    if (name === "beatty") return this.test(beattyTest(a, b), outcome);
    if (name === "and" || name === "or") {
      const decides = name === "or";
      const bySecond = and(this.test(a, !decides), this.test(b, outcome));
      return outcome === decides ? or(this.test(a, decides), bySecond) : bySecond;
    }
    if (!OPPOSITE[name]) throw unsayable(`uses \`${name}\``);
    const relation = outcome ? name : OPPOSITE[name];
    // The least of two numbers is below a bound if either is. That has fewer tracks than asking which is the least.
    const isOrder = !["=", "!="].includes(name);
    const sides = (isOrder && operandsIf(a, "min", "max")) || [a];
    const gaps = sides.map((side) =>
      split(this.value(callNode("-", side, b)), (gap) => scaledFloor(gap, this.numeration)),
    );
    const join = relation.startsWith("<") === (operandsIf(a, "min") !== undefined) ? or : and;
    return inSomeCase(together(gaps), (each) => join(...each.map((gap) => compared(relation, gap))));
  }

  whole(node: Node): Case<Sum>[] {
    return split(this.value(node), (form) => wholeOf(form, this.numeration));
  }

  private value(node: Node): Case<Form>[] {
    if (node.kind === "constant") return always(constantForm(asReal(node.value)));
    if (node.kind === "variable") return always(formOf(this.slots[node.slot]));
    if (operandsIf(node, ...TESTS)) return [true, false].flatMap((is) => when(this.test(node, is), truthForm(is)));
    const operands = together(node.operands.map((operand) => this.value(operand)));
    return split(operands, ([a, b = truthForm(false)]) => this.call(node.name, a, b));
  }

  private call(name: string, a: Form, b: Form): Case<Form>[] {
    const { numeration } = this;
    const [left, right] = [a, b].map(fixedValue);
    if (left && right) {
      const result = FUNCTIONS[name](exact(left), exact(right));
      return result === undefined ? [] : always(constantForm(asReal(result)));
    }
    if ((name === "/" || name === "%") && !right) throw unsayable("divides by a number that varies");
    if ((name === "/" || name === "%") && right?.sign() === 0) return [];
    switch (name) {
      case "+":
      case "-":
        return always(added(a, b, name === "+" ? 1n : -1n));
      case "neg":
        return always(multiplied(a, -1n));
      case "*":
        if (!left && !right) throw unsayable("multiplies two numbers that vary");
        return always(left ? multiplied(b, left) : multiplied(a, right as Real));
      case "/":
        return always(multiplied(a, (right as Real).power(-1n)));
      case "%":
        return split(together([a, b].map((form) => wholeOf(form, numeration))), () =>
          split(asForms(floorOf(multiplied(a, (right as Real).power(-1n)), numeration)), (quotient) =>
            always(added(a, quotient, (right as Real).times(-1n))),
          ),
        );
      case "floor":
        return asForms(floorOf(a, numeration));
      case "ceil":
        return split(asForms(floorOf(multiplied(a, -1n), numeration)), (floor) => always(multiplied(floor, -1n)));
      case "abs":
        return this.bySign(a, multiplied(a, -1n), a);
      case "min":
        return this.bySign(added(a, b, -1n), a, b);
      case "max":
        return this.bySign(added(a, b, -1n), b, a);
      case "xor":
        return split(together([a, b].map((form) => wholeOf(form, numeration))), (sums) => asForms(this.xor(sums)));
      default:
        throw unsayable(name === "^" ? "has a power that varies" : `uses \`${name}\``);
    }
  }

  private bySign(form: Form, ifNegative: Form, otherwise: Form): Case<Form>[] {
    return split(scaledFloor(form, this.numeration), ({ floor }) => [
      ...when(less(floor, ZERO), ifNegative),
      ...when(atMost(ZERO, floor), otherwise),
    ]);
  }

  /** A negative number has the opposite bits of its complement. */
  private xor(operands: readonly Sum[]): Case<Sum>[] {
    if (this.numeration.name !== "base-2") throw unsayable("uses `xor`, which only base-2 can follow");
    const names = newVariables(3);
    const signs = operands.map((sum, at) =>
      [sum, complement(sum)].flatMap((bits, flips) => when(equal(variable(names[at]), bits), flips)),
    );
    const bits = variable(names[2]);
    return split(together(signs), ([a, b]) => when(apply(XOR, names), a === b ? bits : complement(bits), names));
  }
}

/** The heaps of each part that a move leaves. */
export type Parts = readonly (readonly Sum[])[];

/** A rule in one numeration. Each method throws UNSUPPORTED if no sentence can say what it needs. */
export class RuleSentences {
  constructor(
    readonly rule: Rule,
    readonly numeration: Numeration,
  ) {}

  isValid(heaps: readonly Sum[]): Sentence {
    return this.rule.valid ? new Scope(this.numeration, heaps).test(this.rule.valid) : TRUE;
  }

  /** Every legal move, if the position is valid. Unlike an expression's cases, these may overlap. */
  moves(heaps: readonly Sum[]): Case<Parts>[] {
    const { moves, terminal } = this.rule;
    const isOpen = terminal ? not(new Scope(this.numeration, heaps).test(terminal)) : TRUE;
    return moves.flatMap((move) => split(when(isOpen, move), () => this.settingsOf(move, heaps)));
  }

  private settingsOf({ names, conditions, parts }: RuleMove, heaps: readonly Sum[]): Case<Parts>[] {
    const choices = names.map(({ from }) => {
      const [least, [name]] = [constantOf(from), newVariables(1)];
      return typeof least === "number"
        ? when(TRUE, plus(variable(name), constant(least)), [name])
        : someInteger(() => TRUE);
    });
    return split(together(choices), (chosen) => {
      const slots = [...heaps];
      for (const [at, { slot }] of names.entries()) slots[slot] = chosen[at];
      const scope = new Scope(this.numeration, slots);
      const isAllowed = and(...conditions.map((condition) => scope.test(condition)));
      return split(together(parts.map((part) => together(part.map((size) => scope.whole(size))))), (left) => {
        const arePositions = left.flatMap((part) => [...part.map((size) => atMost(ZERO, size)), this.isValid(part)]);
        const isChanged = left.length === 1 ? or(...left[0].map((size, at) => unequal(size, heaps[at]))) : TRUE;
        return when(and(isAllowed, ...arePositions, isChanged), left);
      });
    });
  }
}

/** The relation holds of these sums. */
export function holdsOf(relation: Relation, sums: readonly Sum[]): Case<null>[] {
  const names = newVariables(sums.length);
  return when(and(apply(relation, names), ...sums.map((sum, at) => equal(variable(names[at]), sum))), null, names);
}
