import { inRequest } from '../../model/request.ts';
import { isObject, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Report, Rule } from '../rule.ts';
import { tool } from '../samples.ts';
import { conversationIn } from './conversation.ts';

const LONE_SURROGATES = /\p{Surrogate}/gu;
const SHOWN_BEFORE = 20;

interface IllFormed {
  path: Path;
  text: string;
  isKey: boolean;
}

export const loneSurrogate: Rule = {
  id: 'lone-surrogate',
  severity: 'error',
  summary: 'A string in a tool or elsewhere in a request holds half of a character.',
  why: 'An emoji takes two UTF-16 units, and text that is cut between them is no valid JSON to the API. Cut by code points, or call `toWellFormed()` on what is left.',
  apiMessage: 'The request body is not valid JSON: no low surrogate in string',
  evidence: EVIDENCE.reports,
  fixability: 'unsafe',
  samples: {
    bad: [tool({ description: 'Track a parcel and tell when it will arrive \uD83D' })],
    good: [tool({ description: 'Track a parcel and tell when it will arrive 📦' })],
  },
  checkEntry({ entry, subject, report }): void {
    for (const found of illFormedIn(entry.tool)) report(toReport(found, `This text of ${subject}`));
  },
  checkCatalog({ catalog, report }): void {
    const conversation = conversationIn(catalog);
    for (const found of conversation ? illFormedAroundTools(conversation) : [])
      report(toReport({ ...found, path: inRequest(catalog, ...found.path) }, 'This text', 'half characters'));
  },
};

const illFormedAroundTools = memoize((request: JsonObject) =>
  illFormedIn({ ...request, tools: undefined, toolConfig: undefined }),
);

function illFormedIn(root: Json): IllFormed[] {
  const found: IllFormed[] = [];
  const path: (string | number)[] = [];
  const visit = (value: Json | undefined, step: string | number): void => {
    path.push(step);
    if (typeof step === 'string' && !step.isWellFormed()) found.push({ path: [...path], text: step, isKey: true });
    if (typeof value !== 'string') visitMembers(value);
    else if (!value.isWellFormed()) found.push({ path: [...path], text: value, isKey: false });
    path.pop();
  };
  const visitMembers = (value: Json | undefined): void => {
    if (Array.isArray(value)) value.forEach(visit);
    else if (isObject(value)) for (const key of Object.keys(value)) visit(value[key], key);
  };
  visitMembers(root);
  return found;
}

function toReport({ path, text, isKey }: IllFormed, subject: string, batch?: string): Report {
  const at = text.search(LONE_SURROGATES);
  const shown = quote(
    Array.from(text.slice(0, at + 1))
      .slice(-SHOWN_BEFORE)
      .join(''),
  );
  const value = text.replace(LONE_SURROGATES, '');
  return {
    path,
    anchor: isKey ? 'key' : undefined,
    message: `${subject} holds half of a character, at the end of ${shown}. The API refuses the request as invalid JSON.`,
    fixes: () =>
      isKey ? [] : [{ title: 'Remove the half character', batch, changes: [{ op: 'reword', path, value }] }],
  };
}
