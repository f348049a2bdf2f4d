// The parameters of a function that Claude is shown.
import type { Machine } from '../code/evaluation/machine.ts';
import { outsideBasesOf } from '../code/evaluation/members.ts';
import { get, guess, type Closure, type Dict, type Value } from '../code/evaluation/values.ts';
import type { Docstring } from './docstring.ts';
import { HintReader, nameOf, type Field, type Style } from './type-hints.ts';

/** The library fills such a parameter in, and Claude never sees it. */
const INJECTED =
  /^(?:Context|RunContext(?:Wrapper)?|ToolContext|ToolRuntime|RunnableConfig|\w*CallbackManager\w*|Injected\w+|Depends|Current[A-Z]\w+)$/;

export interface Reading {
  style: Style;
  /** Where it describes the parameters. */
  docstring: Docstring | undefined;
  options: Dict | undefined;
  /** A project's own wrapper fills in a context of its own. */
  isOwnWrapper: boolean;
}

export function schemaOfSignature(machine: Machine, subject: Closure, reading: Reading): Dict {
  const { at, attributes, preset } = subject;
  const schema = new HintReader(machine, reading.style).rootOf(fieldsOf(machine, subject, reading), at.name ?? at);
  const isChanged = preset !== undefined || ['__signature__', '__annotations__'].some((key) => attributes?.has(key));
  return guess(schema, isChanged || at.isBroken === true);
}

function fieldsOf(
  machine: Machine,
  { at, scope, bound }: Closure,
  { options, docstring, isOwnWrapper }: Reading,
): Field[] {
  const excluded = get(options, 'exclude_args');
  return at.parameters.slice(bound ? 1 : 0).flatMap(({ target, annotation, fallback: written, rest }): Field[] => {
    const name = target.kind === 'name' ? target.name : '';
    const [hint, fallback] = [annotation, written].map((node) => node && machine.evaluate(node, scope));
    const isExcluded =
      excluded?.kind === 'list' && excluded.items.some((item) => item.kind === 'text' && item.value === name);
    const isOwnContext = isOwnWrapper && hint?.kind === 'class' && hint.at.name.endsWith('Context');
    if (rest || isExcluded || isOwnContext || name === 'self' || isInjected(hint) || isInjected(fallback, true))
      return [];
    return [{ name, at: target, hint, fallback, scope, description: docstring?.parameters.get(name) }];
  });
}

function isInjected(value: Value | undefined, isDefault = false): boolean {
  if (value?.kind === 'text') return !isDefault && INJECTED.test(value.value.replace(/\W.*/, ''));
  if (value?.kind === 'class') return !isDefault && outsideBasesOf(value).includes('Context');
  if (value?.kind !== 'unknown') return false;
  const inner = value.index?.kind === 'list' ? value.index.items : [value.index];
  const isWrapper = /^(Optional|Union|Annotated)$/.test(nameOf(value));
  return (
    INJECTED.test(nameOf(value.given ? value.of! : value)) ||
    (isWrapper && inner.some((each) => isInjected(each, true)))
  );
}
