#!/usr/bin/env node
// Node keeps compiled code only for the files that are loaded after it has been asked to, so the command is another file.
import { enableCompileCache } from 'node:module';

enableCompileCache();
void import('./main.ts');
