// The process that the extension starts. The transport comes from its arguments.
import { setFlagsFromString } from 'node:v8';
import { createConnection } from 'vscode-languageserver/node';
import { serve } from './server.ts';

// Left alone, V8 lets the heap reach up to four times what is live before it collects, and the server lives for days.
setFlagsFromString('--heap-growing-percent=50');
serve(createConnection());
