export type Environment = Record<string, string | undefined>;

/** The variables that set a provider up. It remembers the credentials among them, to keep those out of messages. */
export class Variables {
  readonly secrets = new Set<string>();
  readonly #environment: Environment;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** The first that is set. */
  get(...names: string[]): string | undefined {
    return names.map((name) => this.#environment[name]?.trim()).find(Boolean);
  }

  secret(name: string): string | undefined {
    const value = this.get(name);
    // No header can hold it, and the fault would pass for one of the network.
    if (value && /[^ -~]/.test(value)) lack('a credential with no line break or other special character', name);
    if (value) this.secrets.add(value);
    return value;
  }

  /** `fetch` refuses an address with a login, and quotes it in doing so. */
  address(name: string): string | undefined {
    const value = this.get(name);
    if (value === undefined) return undefined;
    const isUsable = /^https?:\/\/[^/@]+(\/|$)/i.test(value) && URL.canParse(value);
    return isUsable ? value : lack('an http or https address, with no user or password,', name);
  }
}

export class MissingSetting extends Error {}

export function lack(what: string, where: string): never {
  throw new MissingSetting(`${what} in ${where}`);
}
