// The files that are written from the rules and the formats. A test fails when the committed ones are out of date.
import type { Shape } from '../server/src/api/shape.ts';
import { RULES, RULES_BY_TOPIC } from '../server/src/rules/index.ts';
import type { Rule } from '../server/src/rules/rule.ts';
import { settingsFields } from '../server/src/settings/settings.ts';
import { SETTINGS_FILE } from '../server/src/shared/files.ts';
import { isObject, type Json, type JsonObject } from '../server/src/shared/json.ts';
import { thousands } from '../server/src/shared/prose.ts';
import { LANGUAGES } from '../server/src/sources/formats.ts';
import { render } from '../server/src/sources/json/edit/style.ts';
import manifest from '../package.json' with { type: 'json' };

const MAX_SAMPLE_ENTRIES = 4;
const MAX_SAMPLE_STRING = 120;

export function generatedFiles(): Record<string, string> {
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: SETTINGS_FILE,
    ...toSchema({ type: 'object', doc: "Toolwright's project settings.", fields: settingsFields(RULES) }),
  };
  const manual = rulesManual();
  const lines = manual.split('\n');
  const ruleLines = Object.fromEntries(RULES.map(({ id }) => [id, lines.indexOf(`### ${id}`) + 1]));
  const activationEvents = [
    ...LANGUAGES.map((language) => `onLanguage:${language}`),
    ...manifest.activationEvents.filter((event) => !event.startsWith('onLanguage:')),
  ];
  const asJson = (value: unknown): string => `${JSON.stringify(value, undefined, 2)}\n`;
  return {
    'docs/rules.md': manual,
    'server/src/lsp/rule-lines.json': asJson(ruleLines),
    'schemas/toolwright.schema.json': asJson(schema),
    'package.json': asJson({ ...manifest, activationEvents }).replace(
      /(?<=resourceLangId =~ )[^"]+/,
      () => `/^(${LANGUAGES.join('|')})$/`,
    ),
  };
}

const FIXABILITY = { safe: ' It can have a safe fix.', unsafe: ' Its fixes are never applied unasked.', none: '' };

/** It suggests and never refuses, since `invalid-settings` reports mistakes and the editor would show both. */
function toSchema(shape: Shape): JsonObject {
  const blank = { string: '', boolean: true, integer: 0, number: 0, array: [], object: {} }[shape.type];
  return {
    markdownDescription: shape.doc,
    ...(shape.type === 'string' && shape.values ? { examples: [...shape.values] } : { default: blank }),
    ...(shape.or && toSchema(shape.or)),
    ...(shape.type === 'array' && shape.items.or && { items: toSchema(shape.items) }),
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

function describeRule({ id, severity, summary, why, apiMessage, evidence, fixability, samples }: Rule): string[] {
  const block = (label: string, value: Json): string =>
    `// ${label}\n${typeof value === 'string' ? value : layOut(shorten(value))}`;
  const form = samples.areRuns ? ', as a program prints it in two runs' : '';
  const blocks = [
    ...(samples.settings ? [block(SETTINGS_FILE, samples.settings)] : []),
    block(`Bad${form}`, samples.bad),
    block(`Good${form}`, samples.good),
  ];
  return [
    `### ${id}`,
    `Severity: **${severity}**. ${summary}${FIXABILITY[fixability]}`,
    why,
    ...(apiMessage ? [`The API says:\n\n> ${[apiMessage].flat()[0]!.replaceAll('<', '&lt;')}`] : []),
    `Source: ${evidence}.`,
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
