import { memoize, memoizeLast } from '../../shared/memo.ts';
import type { CodeFile } from './code-file.ts';
import { Evaluation, limitHitBy } from './evaluation/evaluation.ts';
import type { Machine } from './evaluation/machine.ts';
import { get, type Value } from './evaluation/values.ts';
import { lookUp } from './evaluation/variables.ts';
import type { Language, ProjectFacts } from './language.ts';
import type { ImportNode, SourceText } from './syntax.ts';
import { ToolWatch } from './tools/watch.ts';

export interface Code {
  file: CodeFile;
  language: Language;
}

/** Where modules come from. */
export interface CodeHost extends ProjectFacts {
  /** With its current text. Nothing if there is no such file, or it is too large. */
  codeAt: (path: string) => Code | undefined;
}

/** One file, as far as it has been evaluated. */
export interface Module extends Code {
  version: number;
  evaluation: Evaluation;
  watch: ToolWatch;
  /** The paths of the modules that it has read from. */
  uses: Set<string>;
  /** The limit that stopped it. */
  excess?: string | undefined;
  isFinished?: boolean;
}

/** Evaluates each module once, and again only when it or one that it read from has changed. */
export class Modules {
  readonly #host: CodeHost;
  readonly #byPath: Map<string, Module>;
  /** By importer, and then by specifier. */
  readonly #resolved = memoize((_importer: SourceText) => new Map<string, string | undefined>());
  readonly #nesting = { depth: 0 };
  /** Where one import has looked so far. Each place is tried once, however many re-exports lead to it. */
  readonly #soughtBy = memoize((_machine: Machine) => new Set<string>());

  /** What `earlier` has evaluated is used where it still holds. */
  constructor(host: CodeHost, earlier?: Modules) {
    this.#host = host;
    this.#byPath = new Map(earlier ? earlier.#byPath : []);
  }

  get all(): Module[] {
    return [...this.#byPath.values()];
  }

  /** Forgets what edits have outdated. */
  refresh(): void {
    const outdated = new Set<string>();
    for (const [path, { file, version }] of this.#byPath)
      if (this.#host.codeAt(path)?.file !== file || file.version !== version) outdated.add(path);
    const imports =
      outdated.size > 0
        ? [...this.#byPath].flatMap(([user, { uses }]) => Array.from(uses, (used) => ({ user, used })))
        : [];
    const importsOf = Map.groupBy(imports, ({ used }) => used);
    for (const path of outdated) {
      this.#byPath.delete(path);
      for (const { user } of importsOf.get(path) ?? []) outdated.add(user);
    }
  }

  /** With the functions that nothing calls, which an import does not need. */
  finished(path: string): Module | undefined {
    const module = this.#started(path);
    if (module && !module.isFinished) {
      module.isFinished = true;
      this.#attempt(module, () => module.evaluation.runPostponed());
      this.#attempt(module, () => module.watch.finish(module.evaluation.scope));
    }
    return module;
  }

  #started(path: string): Module | undefined {
    const code = this.#byPath.has(path) ? undefined : this.#host.codeAt(path);
    if (!code) return this.#byPath.get(path);
    const { file, language } = code;
    const uses = new Set<string>();
    let watch!: ToolWatch;
    const evaluation = new Evaluation(file, {
      nothing: language.nothing,
      nesting: this.#nesting,
      observe: (machine) => (watch = new ToolWatch(machine, language, this.#host)),
      importFrom: (machine, node, name, specifier) => this.#import({ machine, node, language, uses }, specifier, name),
    });
    const module: Module = { ...code, version: file.version, evaluation, watch, uses };
    // In a circle of imports, a module is seen as far as it has come, as it would be when run.
    this.#byPath.set(path, module);
    this.#attempt(module, () => evaluation.runTopLevel());
    return module;
  }

  #attempt(module: Module, work: () => void): void {
    module.excess ??= limitHitBy(work);
  }

  #import(importer: Importer, specifier: string, name: string | undefined): Value | undefined {
    const { node, language } = importer;
    const path = this.#resolve(language, specifier, node.file);
    if (name === undefined) return path ? { kind: 'module', specifier, at: node } : undefined;
    const found = path === undefined ? undefined : this.#exportOf(importer, path, name);
    const inner = language.submodule?.(specifier, name);
    return found ?? (inner === undefined ? undefined : this.#import(importer, inner, undefined));
  }

  #exportOf({ machine, node, uses }: Importer, path: string, name: string): Value | undefined {
    const key = `${path} ${name}`;
    const file = this.#host.codeAt(path)?.file;
    const sought = this.#soughtBy(machine);
    const isFirst = sought.size === 0;
    uses.add(path);
    // Of the many modules behind a barrel, most need not even be parsed.
    const cannotHaveIt = node.name === '*' && !(file && mayExport(file, name));
    const scope = cannotHaveIt || sought.has(key) ? undefined : this.#started(path)?.evaluation.scope;
    if (!scope) return undefined;
    sought.add(key);
    try {
      const commonJs = get(scope.variables.get('module')?.value, 'exports');
      return get(commonJs, name) ?? lookUp(machine, scope, name) ?? (name === 'default' ? commonJs : undefined);
    } finally {
      if (isFirst) sought.clear();
    }
  }

  #resolve(language: Language, specifier: string, importer: SourceText): string | undefined {
    const known = this.#resolved(importer);
    if (!known.has(specifier))
      known.set(
        specifier,
        language.filesFor(specifier, importer.path, this.#host).find((path) => this.#host.codeAt(path)),
      );
    return known.get(specifier);
  }
}

interface Importer {
  machine: Machine;
  node: ImportNode;
  language: Language;
  uses: Set<string>;
}

/** A barrel asks each of its modules for each name, so a module's text is searched only once. */
const outlineOf = memoize((_file: SourceText) =>
  memoizeLast((text: string) => ({
    words: new Set(text.match(/[\p{ID_Continue}$]+/gu)),
    passesOn: /(?:export|import) \*/.test(text),
  })),
);

function mayExport(file: SourceText, name: string): boolean {
  const { words, passesOn } = outlineOf(file)(file.text);
  return passesOn || words.has(name);
}
