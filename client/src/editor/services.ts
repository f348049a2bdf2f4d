import { Account } from './account.ts';
import { ActiveCatalog } from './active-catalog.ts';
import { LanguageServer } from './language-server.ts';

/** What the parts of the extension share. */
export interface Services {
  server: LanguageServer;
  catalog: ActiveCatalog;
  account: Account;
}
