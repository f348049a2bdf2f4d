// The files that are written from the rules. A test fails when the committed ones are out of date.
import type { Shape } from '../server/src/api/shape.ts';
import { isObject } from '../server/src/catalog/json.ts';
import { render } from '../server/src/edit/style.ts';
import { thousands } from '../server/src/prose.ts';
import { SETTINGS_FILE, type Json, type JsonObject } from '../server/src/protocol.ts';
import { RULES, RULES_BY_TOPIC } from '../server/src/rules/index.ts';
import type { Rule } from '../server/src/rules/rule.ts';
import { settingsFields } from '../server/src/settings/settings.ts';

const MAX_SAMPLE_ENTRIES = 4;
const MAX_SAMPLE_STRING = 120;

export function generatedFiles(): Record<string, string> {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: SETTINGS_FILE,
    ...toSchema({ type: 'object', doc: "Toolwright's project settings.", fields: settingsFields(RULES) }),
  };
  return {
    'docs/rules.md': rulesManual(),
    'schemas/toolwright.schema.json': `${JSON.stringify(schema, undefined, 2)}\n`,
  };
}

/** It suggests and never refuses, since `invalid-settings` reports mistakes and the editor would show both. */
function toSchema(shape: Shape): JsonObject {
  const blank = { string: '', boolean: true, integer: 0, number: 0, array: [], object: {} }[shape.type];
  return {
    markdownDescription: shape.doc,
    ...(shape.type === 'string' && shape.values ? { examples: [...shape.values] } : { default: blank }),
    ...(shape.type === 'object' &&
      shape.fields && {
        properties: Object.fromEntries(Object.entries(shape.fields).map(([key, field]) => [key, toSchema(field)])),
      }),
  };
}

function rulesManual(): string {
  const topics = Object.entries(RULES_BY_TOPIC);
  return `${[
    '# Rules',
    '<!-- Written by `npm run generate` from server/src/rules. -->',
    'An **error** is documented, or has been seen, to be refused by the API, or makes a Toolwright file invalid. A **warning** is accepted but will probably not work as meant, or is a refusal that is only inferred. **Info** and **hint** are advice. [Settings](settings.md) change a severity or turn a rule off.',
    "The evidence is Anthropic's documentation, the SDK's types and public reports. None of it was confirmed against the real API by this project.",
    [
      '| Topic | Rules |',
      '| --- | --- |',
      ...topics.map(([topic, rules]) => `| ${topic} | ${rules.map(({ id }) => `[${id}](#${id})`).join(', ')} |`),
    ].join('\n'),
    ...topics.flatMap(([topic, rules]) => [`## ${topic}`, ...rules.flatMap(describeRule)]),
  ].join('\n\n')}\n`;
}

function describeRule({ id, severity, summary, why, apiMessage, source, samples }: Rule): string[] {
  const block = (label: string, value: Json): string =>
    `// ${label}\n${typeof value === 'string' ? value : layOut(shorten(value))}`;
  const blocks = [
    ...(samples.settings ? [block(SETTINGS_FILE, samples.settings)] : []),
    block('Bad', samples.bad),
    block('Good', samples.good),
  ];
  return [
    `### ${id}`,
    `Severity: **${severity}**. ${summary}`,
    why,
    ...(apiMessage ? [`The API says:\n\n> ${apiMessage.replaceAll('<', '&lt;')}`] : []),
    `Source: ${source}.`,
    `\`\`\`jsonc\n${blocks.join('\n\n')}\n\`\`\``,
  ];
}

function shorten(value: Json): Json {
  if (typeof value === 'string')
    return value.length > MAX_SAMPLE_STRING ? `${value.slice(0, 28)}… (${thousands(value.length)} characters)` : value;
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).flatMap(([key, member]) => (member === undefined ? [] : [[key, shorten(member)]])),
    );
  if (!Array.isArray(value)) return value;
  return value.length > MAX_SAMPLE_ENTRIES
    ? [...value.slice(0, 2), `… ${thousands(value.length - 3)} more …`, value.at(-1)!].map(shorten)
    : value.map(shorten);
}

/** Breaks only what does not fit on a line. */
function layOut(value: Json | undefined, margin = ''): string {
  const inline = render(value!, { eol: '\n', indent: '  ', space: ' ' });
  if (typeof value !== 'object' || value === null || margin.length + inline.length <= 100) return inline;
  const inner = `${margin}  `;
  const members = Object.entries(value).map(
    ([key, member]) => inner + (Array.isArray(value) ? '' : `"${key}": `) + layOut(member, inner),
  );
  return `${Array.isArray(value) ? '[' : '{'}\n${members.join(',\n')}\n${margin}${Array.isArray(value) ? ']' : '}'}`;
}
