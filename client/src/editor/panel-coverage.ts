import type { Coverage, CoverageQuery } from '../../../server/src/shared/coverage.ts';
import type { LanguageServer } from './language-server.ts';
import { latestOnly } from './latest.ts';

/** The Coverage tab's data. It can take seconds, so it is fetched apart from the rest of the panel's view. */
export class PanelCoverage {
  /** The last answer about this catalog, which stays on screen while the next is worked out. */
  coverage: Coverage | undefined;
  isUpdating = false;
  readonly #server: LanguageServer;
  readonly #onChange: () => void;
  readonly #fetch = latestOnly(() => this.#ask());
  #wanted: { uri: string; query: CoverageQuery } | undefined;

  constructor(server: LanguageServer, onChange: () => void) {
    this.#server = server;
    this.#onChange = onChange;
  }

  async follow(uri: string, query: CoverageQuery): Promise<void> {
    if (uri !== this.#wanted?.uri) this.coverage = undefined;
    this.#wanted = { uri, query };
    this.isUpdating = true;
    await this.#fetch();
  }

  stop(): void {
    this.#wanted = this.coverage = undefined;
    this.isUpdating = false;
  }

  async #ask(): Promise<void> {
    const asked = this.#wanted;
    if (!asked) return;
    const coverage = await this.#server.request('toolwright/coverage', asked);
    if (asked.uri !== this.#wanted?.uri) return;
    this.coverage = coverage ?? undefined;
    this.isUpdating = asked !== this.#wanted;
    this.#onChange();
  }
}
