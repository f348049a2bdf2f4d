import type { Json } from '../../shared/json.ts';
import type { Machine } from './evaluation/machine.ts';
import type { Arguments, Closure, Dict, Unknown, Value } from './evaluation/values.ts';
import type { LoweringRules } from './lowering.ts';
import type { Grammar } from './parser.ts';
import type { Node, StringNode } from './syntax.ts';
import type { Library } from './tools/libraries.ts';
import type { MountSighting, Parts } from './tools/sighting.ts';

/** All that differs between the programming languages. The rest of this folder serves both. */
export interface Language {
  grammar: Grammar;
  rules: LoweringRules;
  /** What a missing value is. */
  nothing: null | undefined;
  /** Matches text that shows a sign of tools. */
  mark: RegExp;
  /** The files that an import may mean, likeliest first. */
  filesFor: (specifier: string, importer: string, project: ProjectFacts) => string[];
  /** The specifier of a module inside a package, where a language lets one be imported like a name. */
  submodule?: (specifier: string, name: string) => string;
  /** Reports the tools that a call into a library defines. It may give the result. */
  called: (watch: Watch, callee: Unknown, given: Arguments, at: Node) => Value | undefined;
  read?: (of: Unknown, name: string) => Value | undefined;
  /** Reports the tool that a decorator from no known library seems to make. */
  decorated?: (watch: Watch, subject: Closure, settings: Arguments | undefined, at: Node) => void;
  /** The tool that a function stands for, in a language whose functions tell of their parameters. */
  partsOfFunction?: (watch: Watch, subject: Closure) => Parts;
  /** The JSON Schema that a schema library or a model stands for. Nothing for any other value. */
  schemaOf: (watch: Watch, value: Value) => Dict | undefined;
  notation: Notation;
}

/** What the files around the code say. */
export interface ProjectFacts {
  /** The package's folder. */
  folder: string;
  /** Nothing if the file is missing. */
  textAt: (path: string) => string | undefined;
  /** Nothing if the file is missing or does not parse. */
  jsonAt: (path: string) => Json | undefined;
  /** The folders beside the package that are packages too. */
  neighbours: readonly string[];
}

/** How values are written. */
export interface Notation {
  constant: (value: null | boolean) => string;
  /** Text as it must stand inside a literal. Nothing if the literal cannot hold it. */
  escape: (text: string, literal: Pick<StringNode, 'quote' | 'prefix'>) => string | undefined;
  /** Whether a key of an object may go without quotes. */
  allowsBareKeys: boolean;
}

/** What the readers of libraries work with. */
export interface Watch {
  readonly machine: Machine;
  readonly language: Language;
  readonly project: ProjectFacts;
  /** Records a tool, and gives the value that stands for it from then on. */
  report: (library: Library, site: Node, parts: Parts) => Dict;
  reportMount: (mount: MountSighting) => void;
}
