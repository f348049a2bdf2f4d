import { thousands } from '../../../shared/prose.ts';
import { Obstacle } from '../../../shared/refusal.ts';
import type { CodeFile } from '../code-file.ts';
import type { FunctionNode, ImportNode, Node } from '../syntax.ts';
import { call } from './calls.ts';
import { evaluate } from './expressions.ts';
import { scopeIn, type Completion, type Frame, type Machine, type Observer } from './machine.ts';
import { execute } from './statements.ts';
import { dict, type Arguments, type Branch, type Scope, type Value } from './values.ts';

const MAX_STEPS = 2_000_000;
const HELPER_STEPS = 10_000;
const MAX_DEPTH = 700;

const TOO_MUCH_WORK = `Working out its constants takes more than Toolwright's limit of ${thousands(MAX_STEPS)} steps.`;
const TOO_DEEP = `Its expressions, calls and imports go deeper than Toolwright's limit of ${MAX_DEPTH} levels.`;

/** The message of the limit that stops some work, if one does. */
export function limitHitBy(work: () => void): string | undefined {
  try {
    work();
    return undefined;
  } catch (error) {
    if (error instanceof Obstacle) return error.message;
    // A chain that is built flat, such as thousands of classes that each extend the last, overflows the stack when it is read.
    if (error instanceof RangeError) return TOO_DEEP;
    throw error;
  }
}

/** What an evaluation needs of the project around its module. */
export interface Surroundings {
  importFrom: (machine: Machine, node: ImportNode, name: string | undefined, module: string) => Value | undefined;
  observe: (machine: Machine) => Observer;
  nothing: null | undefined;
  /** Shared with the evaluations that imports start, since they share the stack. */
  nesting: { depth: number };
}

/** Follows one module's code as far as it is constant. It never runs any of it: it has no access to anything. */
export class Evaluation implements Machine {
  readonly file: CodeFile;
  readonly scope = scopeIn(undefined);
  readonly observer: Observer;
  readonly nothing: null | undefined;
  readonly calls: Machine['calls'] = [];
  readonly called = new Set<FunctionNode>();
  branch: Branch = { evaluation: {}, isUnlikely: false, isTopLevel: true };
  frame: Frame = { results: [], isStandalone: false };
  journal: Machine['journal'];
  /** The first place where it met code that lies too deep to be read. */
  tooNested: Node | undefined;
  readonly #surroundings: Surroundings;
  readonly #postponed: (() => void)[] = [];
  #steps = 0;
  #limit = MAX_STEPS;

  constructor(file: CodeFile, surroundings: Surroundings) {
    this.file = file;
    this.#surroundings = surroundings;
    this.nothing = surroundings.nothing;
    this.observer = surroundings.observe(this);
  }

  /** Throws an `Obstacle` past a limit. */
  runTopLevel(): void {
    const { root } = this.file;
    const exports = dict({}, root, this.branch);
    if (this.nothing === undefined)
      this.scope.variables
        .set('exports', { value: exports })
        .set('module', { value: dict({ exports }, root, this.branch) });
    this.execute([root], this.scope);
  }

  /** Throws an `Obstacle` past a limit. */
  runPostponed(): void {
    const { evaluation } = this.branch;
    for (const work of this.#postponed) {
      this.branch = { evaluation, isUnlikely: false };
      work();
    }
    this.#postponed.length = 0;
  }

  evaluate(node: Node, scope: Scope): Value {
    if (node.isTooNested && node.file === this.file) this.tooNested ??= node;
    this.spend(1);
    return this.nested(() => evaluate(this, node, scope));
  }

  execute(statements: readonly Node[], scope: Scope): Completion {
    return this.nested(() => {
      for (const statement of statements) {
        this.spend(1);
        const completion = execute(this, statement, scope);
        if (completion !== 'next') return completion;
      }
      return 'next';
    });
  }

  nested<Result>(work: () => Result): Result {
    const { nesting } = this.#surroundings;
    if (nesting.depth >= MAX_DEPTH) throw new Obstacle(TOO_DEEP);
    nesting.depth++;
    try {
      return work();
    } finally {
      nesting.depth--;
    }
  }

  call(callee: Value, given: Arguments, at: Node): Value {
    return call(this, callee, given, at);
  }

  importFrom(node: ImportNode, name: string | undefined, module = node.module): Value | undefined {
    this.spend(1);
    return this.nested(() => this.#surroundings.importFrom(this, node, name, module));
  }

  spend(steps: number): void {
    if ((this.#steps += steps) > this.#limit) throw new Obstacle(TOO_MUCH_WORK);
  }

  briefly(work: () => Value): Value | undefined {
    // A helper's own helpers share its allowance.
    if (this.#limit < MAX_STEPS) return work();
    this.#limit = Math.min(this.#steps + HELPER_STEPS, MAX_STEPS);
    try {
      return work();
    } catch (error) {
      if (error instanceof Obstacle && this.#steps <= MAX_STEPS) return undefined;
      throw error;
    } finally {
      this.#limit = MAX_STEPS;
    }
  }

  patiently(work: () => Value): Value {
    const [limit, steps] = [this.#limit, this.#steps];
    this.#limit = MAX_STEPS;
    try {
      return work();
    } finally {
      this.#limit = Math.min(limit + this.#steps - steps, MAX_STEPS);
    }
  }

  later(work: () => void): void {
    this.#postponed.push(work);
  }
}
