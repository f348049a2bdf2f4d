// The process that the extension starts. The transport comes from its arguments.
import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { Documents } from './documents.ts';
import { serve } from './server.ts';

// Left alone, V8 lets the heap reach up to four times what is live before it collects, and the server lives for days.
setFlagsFromString('--heap-growing-percent=50');
const documents = new Documents();
const connection = createConnection({
  messageStrategy: {
    // No editor reports every change on disk, so each message may look at the few files that it needs, once.
    handleMessage(message, next) {
      documents.workspace.recheck();
      return next(message);
    },
  },
});
serve(connection, documents);
