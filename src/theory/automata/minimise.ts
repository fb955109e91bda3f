import type { Job } from "../../runtime/job.js";
import type { Transitions } from "./automaton.js";
import { Interner, IntList } from "./interner.js";

const DEAD = -1;
const STATES_PER_CHECK = 1024;

/** For each state, the length of the shortest word that it accepts, or DEAD. */
export function distancesToAccept({ first, targets, accepts }: Transitions): Int32Array {
  // The edges into each state, as linked lists.
  const latest = new Int32Array(accepts.length).fill(-1);
  const earlier = new Int32Array(targets.length);
  const sources = new Int32Array(targets.length);
  const distances = accepts.map((accepted) => (accepted ? 0 : DEAD));
  const queue = new IntList();
  for (let state = 0; state < accepts.length; state++) {
    if (accepts[state]) queue.push(state);
    for (let edge = first[state]; edge < first[state + 1]; edge++) {
      sources[edge] = state;
      earlier[edge] = latest[targets[edge]];
      latest[targets[edge]] = edge;
    }
  }
  for (let at = 0; at < queue.length; at++) {
    const state = queue.items[at];
    for (let edge = latest[state]; edge >= 0; edge = earlier[edge]) {
      if (distances[sources[edge]] !== DEAD) continue;
      distances[sources[edge]] = distances[state] + 1;
      queue.push(sources[edge]);
    }
  }
  return distances;
}

/**
 * Moore's refinement, for an automaton whose states are all reachable. Two states stay in one class while their edges
 * lead, letter by letter, to the same classes. Once a round splits no class, each class's signature is its row.
 */
export async function minimise(automaton: Transitions, job: Job): Promise<Transitions> {
  const { first, letters, targets, accepts } = automaton;
  let classes = distancesToAccept(automaton);
  const signature = new IntList();
  for (let count = -1; ; ) {
    const signatures = new Interner();
    const refined = new Int32Array(classes.length).fill(DEAD);
    for (let state = 0; state < classes.length; state++) {
      if (classes[state] === DEAD && state > 0) continue;
      signature.length = 0;
      signature.push(classes[state]);
      signature.push(accepts[state]);
      for (let edge = first[state]; edge < first[state + 1]; edge++) {
        if (classes[targets[edge]] === DEAD) continue;
        signature.push(letters[edge]);
        signature.push(classes[targets[edge]]);
      }
      refined[state] = signatures.indexOf(signature.items, signature.length);
      if (state % STATES_PER_CHECK === 0 && job.shouldYield) await job.yield();
    }
    // Classes are numbered by their first states, so a round that splits none leaves the numbers as they were.
    if (signatures.size === count || classes[0] === DEAD) return fromSignatures(signatures);
    [classes, count] = [refined, signatures.size];
  }
}

function fromSignatures(signatures: Interner): Transitions {
  const [first, letters, targets, accepts] = [new IntList(), new IntList(), new IntList(), new IntList()];
  first.push(0);
  for (let state = 0; state < signatures.size; state++) {
    const signature = signatures.listAt(state);
    accepts.push(signature[1]);
    for (let at = 2; at < signature.length; at += 2) {
      letters.push(signature[at]);
      targets.push(signature[at + 1]);
    }
    first.push(letters.length);
  }
  return { first: first.view, letters: letters.view, targets: targets.view, accepts: accepts.view };
}
