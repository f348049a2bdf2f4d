import { CUSTOM } from '../../api/fields.ts';
import type { Catalog } from '../../model/catalog.ts';
import type { Change } from '../../model/change.ts';
import { ANTHROPIC, bodyOf, leftByConversion, type Dialect } from '../../model/dialect.ts';
import { nameOf } from '../../model/entry.ts';
import { asObject, valueAt, type JsonObject } from '../../shared/json.ts';
import { listOf, quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Fix, Report, Rule } from '../rule.ts';
import { BM25, tool } from '../samples.ts';

export const foreignEntry: Rule = {
  id: 'foreign-entry',
  severity: 'error',
  summary: 'An entry is in another format than the rest of its file, or than its request takes.',
  why: 'The API knows neither the keys nor the wrappers of MCP, OpenAI and Bedrock, and they do not know its `input_schema`. A file that is wholly in another format is checked as if converted, and is not at fault. A request for Claude that has only OpenAI tools may be meant for a gateway, so it gets a warning. The conversion is safe only if it drops no key and the file is evidently for the Messages API.',
  apiMessage: [
    'inputSchema: Extra inputs are not permitted',
    'Extra inputs are not permitted',
    "Input tag 'function' found using 'type' does not match any of the expected tags",
  ],
  evidence: EVIDENCE.reports,
  fixability: 'safe',
  samples: { bad: [BM25, tool({ input_schema: undefined, inputSchema: { type: 'object' } })], good: [BM25, tool()] },
  checkEntry({ entry, subject, inForeignFile, fileDialect, report }): void {
    const { dialect } = entry;
    const written = asObject(entry.written);
    if (inForeignFile || !dialect || dialect === ANTHROPIC || !written) return;
    report({
      path: [written.type === 'function' ? 'type' : (dialect.wrapper ?? dialect.schema[0])],
      asWritten: true,
      anchor: 'key',
      message: `${subject} is in the ${dialect.label} format, which the Messages API refuses.`,
      fixes: () => [toAnthropicFix(written, dialect, entry.tool, fileDialect === ANTHROPIC)],
    });
  },
  checkCatalog({ catalog, report }): void {
    for (const entry of catalog.converseRequest ? catalog.entries : []) {
      const { kind, dialect } = entry;
      if (kind !== 'custom' || !dialect || dialect.id === 'bedrock') continue;
      report({
        entry,
        path: [dialect.wrapper ?? dialect.schema[0]],
        asWritten: true,
        anchor: 'key',
        message: `${nameOf(entry)} is in the ${dialect.label} format, but Converse takes a tool only as a "toolSpec".`,
      });
    }
    if (catalog.isForeign && !catalog.converseRequest) reportOutvoted(catalog, report);
    const first = catalog.audience.reader === 'gateway' ? catalog.entries.find(({ dialect }) => dialect) : undefined;
    if (!first) return;
    const message = `This request is for Claude, but its tools are in the ${first.dialect!.label} format. A gateway may take them; the Messages API does not.`;
    report({ entry: first, path: ['type'], asWritten: true, severity: 'warning', message });
  },
};

function reportOutvoted({ entries, audience: { dialect } }: Catalog, report: (report: Report) => void): void {
  entries.forEach((entry) => {
    if (!dialect || entry.dialect !== ANTHROPIC) return;
    report({
      entry,
      path: ['input_schema'],
      asWritten: true,
      anchor: 'key',
      message: `${nameOf(entry)} is in the Anthropic format, but most of this file is in the ${dialect.label} format.`,
      fixes: () => [fromAnthropicFix(dialect)],
    });
  });
}

function toAnthropicFix(written: JsonObject, dialect: Dialect, converted: JsonObject, isEvident: boolean): Fix {
  const { wrapper, schema } = dialect;
  const body = bodyOf(written, dialect);
  const [schemaKey, inner] = schema;
  const isKept = (key: string): boolean => Object.hasOwn(CUSTOM, key) && body[key] !== null;
  const changes: Change[] = [];
  if (wrapper) {
    for (const key of Object.keys(written).filter((outer) => isKept(outer) && !(outer in body)))
      changes.push({ op: 'move', from: [key], path: [wrapper, key] });
    changes.push({ op: 'unwrap', path: [], key: wrapper });
  }
  for (const key of Object.keys(body).filter((own) => own !== schemaKey && !isKept(own)))
    changes.push({ op: 'remove', path: [key] });
  changes.push({ op: 'rename', path: [schemaKey], key: 'input_schema' });
  if (body.input_schema === undefined && valueAt(body, schema) !== converted.input_schema)
    changes.push({ op: 'set', path: ['input_schema'], value: converted.input_schema! });
  else if (inner) changes.push({ op: 'unwrap', path: ['input_schema'], key: inner });

  const dropped = [
    ...leftByConversion(written, dialect)
      .filter(({ key, value }) => !isKept(key) || (key in body && body[key] !== value))
      .map(({ key }) => key),
    ...Object.keys((inner && asObject(body[schemaKey])) || {}).filter((key) => key !== inner),
  ];
  return {
    title: `Convert to the Anthropic format${dropped.length > 0 ? `, dropping ${listOf(dropped.map(quote))}` : ''}`,
    safe: isEvident && dropped.length === 0,
    changes,
  };
}

/** Never safe: the author may be converting the file, one tool at a time. */
function fromAnthropicFix({ id, label, wrapper, schema: [schemaKey, inner] }: Dialect): Fix {
  const changes: Change[] = [];
  if (inner) changes.push({ op: 'wrap', path: ['input_schema'], key: inner });
  changes.push({ op: 'rename', path: ['input_schema'], key: schemaKey });
  if (wrapper) changes.push({ op: 'wrap', path: [], key: wrapper });
  if (wrapper && id === 'openai') changes.push({ op: 'set', path: ['type'], value: 'function' });
  return { title: `Convert to the ${label} format`, changes };
}
