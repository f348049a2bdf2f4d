import { haveSameItems } from './list-diff.ts';

/** Remembers a result for as long as its argument lives. Entries and parsed values never change, so it stays right. */
export function memoize<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    let result = results.get(key);
    if (result === undefined && !results.has(key)) results.set(key, (result = compute(key)));
    return result as Result;
  };
}

/** Computes again only when an argument is another one than in the call before. */
export function memoizeLast<Args extends readonly unknown[], Result>(
  compute: (...args: Args) => Result,
): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last || !haveSameItems(last.args, args)) last = { args, result: compute(...args) };
    return last.result;
  };
}
