import type { Catalog } from '../../model/catalog.ts';
import { inRequest } from '../../model/request.ts';
import { subschemasOf, type Subschema } from '../../schema/walk.ts';
import { valueAt } from '../../shared/json.ts';
import type { Report, Rule } from '../rule.ts';

/** A schema that the API compiles into a grammar: a strict tool's, or that of the request's output format. */
export interface StrictSchema {
  subschemas: readonly Subschema[];
  subject: string;
  kind: 'a strict tool' | 'an output format';
  report: (report: Report) => void;
}

export const OUTPUT_FORMAT = 'the output format';

export function checksOfStrictSchemas(
  check: (schema: StrictSchema) => void,
): Required<Pick<Rule, 'checkEntry' | 'checkCatalog'>> {
  return {
    checkEntry({ entry, subschemas, subject, report }): void {
      if (entry.isStrict) check({ subschemas, subject, kind: 'a strict tool', report });
    },
    checkCatalog({ catalog, report }): void {
      check({ subschemas: outputSubschemasOf(catalog), subject: OUTPUT_FORMAT, kind: 'an output format', report });
    },
  };
}

/** Their paths lead from the root of the file. */
export function outputSubschemasOf(catalog: Catalog): Subschema[] {
  const path = ['output_config', 'format', 'schema'];
  return subschemasOf(valueAt(catalog.request, path), inRequest(catalog, ...path));
}
