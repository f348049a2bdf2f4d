import type { Search } from '../../shared/search.ts';

/** A search or a call. A call is a search too if its tool turns out to be a searcher of the user's own. */
export interface Use {
  id: string;
  /** The tool that was called. A search by the API has none. */
  name: string | undefined;
  search: Search | undefined;
  /** Absent until its result has been seen. */
  returned: readonly string[] | undefined;
  errorCode: string | undefined;
  /** The returned tools that were called after it, before the user spoke again. */
  called: readonly string[];
  /** The first call after its result. */
  next: Use | undefined;
  /** Whether the log shows what led to this call. */
  isTied: boolean;
}

export const NO_NAMES: readonly string[] = [];

export function newUse(id: string, name?: string, search?: Search): Use {
  return {
    id,
    name,
    search,
    returned: undefined,
    errorCode: undefined,
    called: NO_NAMES,
    next: undefined,
    isTied: false,
  };
}

export interface Result {
  answers: string;
  returned: readonly string[];
  errorCode: string | undefined;
}

export const USER_SPEAKS = 'user speaks';

export type Step = Use | Result | typeof USER_SPEAKS;

/** All that it takes to go on with a turn. */
export interface Pause {
  isWhole: boolean;
  asked: Use[];
  answered: Use[];
}

/** What has happened in one conversation since the user last spoke. It credits each call to the searches before it. */
export class Turn {
  readonly #standIns: Map<string, Use>;
  #isWhole: boolean;
  readonly #asked = new Map<string, Use>();
  /** By tool, the searches that returned it and have not seen it called. */
  readonly #offers = new Map<string, Use[]>();
  #sinceLastCall: Use[] = [];

  /**
   * A result that answers nothing in its turn gets a use in `standIns`, under the id that it answers. Without a pause to
   * go on from, the start of the turn is unknown.
   */
  constructor(standIns: Map<string, Use>, pause?: Pause) {
    this.#standIns = standIns;
    this.#isWhole = pause?.isWhole ?? false;
    for (const use of pause?.asked ?? []) this.#asked.set(use.id, use);
    for (const use of pause?.answered ?? []) this.#offer(use, use.returned ?? []);
  }

  pause(): Pause {
    const answered = new Set([...this.#offers.values(), this.#sinceLastCall].flat());
    return { isWhole: this.#isWhole, asked: [...this.#asked.values()], answered: [...answered] };
  }

  follow(steps: readonly Step[]): this {
    for (const step of steps) {
      if (step === USER_SPEAKS) this.#restart();
      else if ('answers' in step) this.#answer(step);
      else this.#ask(step);
    }
    return this;
  }

  #restart(): void {
    this.#isWhole = true;
    this.#asked.clear();
    this.#offers.clear();
    this.#sinceLastCall = [];
  }

  #ask(use: Use): void {
    const { id, name } = use;
    this.#asked.set(id, use);
    if (name === undefined) return;
    for (const earlier of this.#sinceLastCall.splice(0)) earlier.next ??= use;
    const offers = this.#offers.get(name);
    for (const search of offers?.splice(0) ?? [])
      if (!search.called.includes(name)) search.called = search.called.concat(name);
    use.isTied ||= this.#isWhole || offers !== undefined;
  }

  #answer(result: Result): void {
    const id = result.answers;
    const use = this.#asked.get(id) ?? this.#standIns.get(id) ?? newUse(id);
    if (!this.#asked.delete(id)) this.#standIns.set(id, use);
    settle(use, result);
    this.#offer(use, result.returned);
  }

  #offer(use: Use, names: readonly string[]): void {
    this.#sinceLastCall.push(use);
    for (const name of names) {
      const offers = this.#offers.get(name);
      if (offers) offers.push(use);
      else this.#offers.set(name, [use]);
    }
  }
}

/** A later request may hold a result whose content was cleared to save tokens, so an empty one replaces nothing. */
export function settle(use: Use, { returned, errorCode }: Pick<Use, 'returned' | 'errorCode'>): void {
  if (errorCode !== undefined) use.errorCode = errorCode;
  else if (!use.returned?.length) use.returned = returned;
}
