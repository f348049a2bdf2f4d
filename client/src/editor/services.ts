import type { Account } from './account.ts';
import type { ActiveCatalog } from './active-catalog.ts';
import type { LanguageServer } from './language-server.ts';

/** What the parts of the extension share. */
export interface Services {
  server: LanguageServer;
  catalog: ActiveCatalog;
  account: Account;
}
