import * as fc from 'fast-check';
import { isWithheld } from '../../client/src/processes/environment.ts';

// SEED and RUNS turn the quick, repeatable property tests into a longer search.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20270102), numRuns: Number(process.env.RUNS ?? 200) });

// The SDK reads some of these even when it is given a key and an address.
for (const name of Object.keys(process.env)) if (isWithheld(name)) delete process.env[name];
