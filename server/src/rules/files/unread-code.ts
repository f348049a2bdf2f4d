import { EVIDENCE } from '../evidence.ts';
import { RUN_PROGRAMS } from '../follow-ups.ts';
import type { Rule } from '../rule.ts';

const START = 'server.tool("track_parcel", "Tells where a parcel is, and when it will arrive."';

export const unreadCode: Rule = {
  id: 'unread-code',
  severity: 'warning',
  summary: 'Code that may define tools could not be read.',
  why: 'The code does not parse, is past one of the limits for source code, or is named under `sources` and is missing. A [program](programs.md) that has not been run, or that failed, counts too. Tools in it may be left unchecked, so `toolwright check` exits with 2. If the file defines no tools, add it to `exclude`.',
  evidence: EVIDENCE.catalogs,
  fixability: 'none',
  samples: { fileName: 'server.ts', bad: `${START} {}, track);`, good: `${START}, {}, track);` },
  checkFile({ problems, report }): void {
    for (const { place, reason, isProgram } of problems.unreadCode?.() ?? [])
      report({
        path: [],
        span: place,
        isUnchecked: true,
        message: reason,
        ...(isProgram && { followUp: RUN_PROGRAMS }),
      });
  },
};
