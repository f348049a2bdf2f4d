// The process that the extension starts. The transport comes from its arguments.
import { createConnection } from 'vscode-languageserver/node';
import { serve } from './server.ts';

serve(createConnection());
