import { memoize } from '../../../shared/memo.ts';
import { get, plainText, type Value } from '../evaluation/values.ts';
import type { Sighting } from './sighting.ts';

/** All that identifies a sighting. */
export const marksOf = memoize(({ tool }: Sighting) => {
  const body = get(tool, 'function') ?? tool;
  const [name, description] = [get(body, 'name') ?? get(body, 'type'), get(body, 'description')];
  const schema = get(body, 'input_schema') ?? get(body, 'inputSchema');
  const isTold = (value: Value | undefined): boolean => value?.kind !== 'unknown' && !value?.isGuess;
  const doubts = [name, description, schema].reduce(
    (sum, value) => sum + (isTold(value) ? 0 : value?.kind === 'unknown' ? 2 : 1),
    0,
  );
  const origins = [description, name, schema].map((value) => (value?.kind === 'unknown' ? undefined : value?.at));
  return {
    name,
    description,
    label: plainText(name),
    isNamed: isTold(name),
    isDescribed: description !== undefined && isTold(description),
    doubts,
    origins,
  };
});
