import { inRequest } from '../../model/request.ts';
import { isConverseBlock, toolBlocksOf, type TurnBlock } from '../../model/turns.ts';
import { asString, isObject, valueAt, type Json, type JsonObject, type Path } from '../../shared/json.ts';
import { memoize } from '../../shared/memo.ts';
import { oneOf, quote } from '../../shared/prose.ts';
import { EVIDENCE } from '../evidence.ts';
import type { Rule } from '../rule.ts';
import { pairingFaultsIn, severityIn } from './conversation.ts';
import { afterQuestion, assistant, call, result, user } from './history-samples.ts';
import { idFixes } from './id-fixes.ts';
import { removalFixes } from './removal-fixes.ts';

const MAX_CALLED_NAME_LENGTH = 200;
const STATUSES = ['running', 'completed', 'failed'];

interface IdForm {
  pattern: RegExp;
  inWords: string;
  mend: (id: string) => string;
}

const ID_FORMS = new Map<string, IdForm>([
  [
    'tool_use',
    {
      pattern: /^[\w-]+$/,
      inWords: 'letters, digits, "_" and "-"',
      mend: (id) => id.replace(/[^\w-]/g, '_'),
    },
  ],
  [
    'server_tool_use',
    {
      pattern: /^srvtoolu_\w+$/,
      inWords: '"srvtoolu_" and then letters, digits and "_"',
      mend: (id) => `srvtoolu_${id.replace(/^srvtoolu_/, '').replace(/\W/g, '_')}`,
    },
  ],
]);

interface Fault {
  path: Path;
  message: string;
  newId?: { old: string; id: string } | undefined;
}

export const invalidToolBlock: Rule = {
  id: 'invalid-tool-block',
  severity: 'error',
  summary:
    'A call or a result in the history has a malformed or repeated id, too long a name, an `input` or a `content` of the wrong type, an unknown `status`, or an `is_error` beside `status` or with empty content.',
  why: `The id of a \`tool_use\` must match \`^[a-zA-Z0-9_-]+$\`, and that of a \`server_tool_use\` \`^srvtoolu_[a-zA-Z0-9_]+$\`. A history that began with another vendor's model is the usual cause. A called name has at most ${MAX_CALLED_NAME_LENGTH} characters. An id stands on one call of a message and has one final result, but may come again in a later turn.`,
  apiMessage: [
    "tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'",
    'tool_use.name: String should have at most 200 characters',
    '`tool_use` ids must be unique',
    'tool_use.input: Input should be a valid dictionary',
    'tool_use.input: Input should be an object',
    'tool_use.input: Field required',
    'content cannot be empty if `is_error` is true',
  ],
  evidence: EVIDENCE.sdk,
  fixability: 'unsafe',
  samples: {
    bad: afterQuestion(assistant([call('functions.track:0')]), user([result('functions.track:0')])),
    good: afterQuestion(assistant([call()]), user([result()])),
  },
  checkCatalog({ catalog, report }): void {
    const severity = severityIn(catalog);
    for (const { path, message, newId } of catalog.request ? faultsOf(catalog.request) : [])
      report({
        path: inRequest(catalog, ...path),
        severity,
        message,
        fixes: () => (newId ? idFixes(catalog, newId) : []),
      });
    for (const { is, block } of pairingFaultsIn(catalog)) {
      if (is !== 'repeated') continue;
      const isResult = block.kind === 'result';
      report({
        path: inRequest(catalog, ...block.path, ...block.idPath),
        severity,
        message: isResult
          ? `The call ${quote(block.id)} has a result in this turn already, and may have only one.`
          : `An earlier call in this message has the id ${quote(block.id)} too. Each needs its own.`,
        fixes: () => (isResult ? removalFixes(catalog, block) : []),
      });
    }
  },
};

const faultsOf = memoize((request: JsonObject): Fault[] =>
  toolBlocksOf(request).flatMap((block) => (isConverseBlock(block) ? [] : [...faultsOfBlock(block)])),
);

function* faultsOfBlock({ type, kind, fields, id, idPath, path }: TurnBlock): Generator<Fault> {
  const form = ID_FORMS.get(type);
  if (typeof valueAt(fields, idPath) !== 'string') {
    yield {
      path: [...path, ...idPath],
      message: `This ${quote(type)} block needs a string as its ${quote(idPath[0])}.`,
    };
  } else if (id !== undefined && form && !form.pattern.test(id)) {
    yield {
      path: [...path, ...idPath],
      message: `The id of a ${quote(type)} must consist of ${form.inWords}, and ${quote(id)} does not.`,
      newId: form.pattern.test(form.mend(id)) ? { old: id, id: form.mend(id) } : undefined,
    };
  }
  const name = asString(fields.name) ?? '';
  if (kind === 'call' && name.length > MAX_CALLED_NAME_LENGTH && Array.from(name).length > MAX_CALLED_NAME_LENGTH)
    yield {
      path: [...path, 'name'],
      message: `The called name ${quote(name)} is longer than the ${MAX_CALLED_NAME_LENGTH} characters that the API allows in a history.`,
    };
  if (form && !isObject(fields.input))
    yield {
      path: [...path, 'input'],
      message:
        fields.input === undefined
          ? 'This call lacks its "input".'
          : `The "input" of a call must be an object, not ${quote(fields.input)}.`,
    };
  if (type === 'tool_result' && isObject(fields.content))
    yield {
      path: [...path, 'content'],
      message: 'The "content" of a result must be a string or a list of blocks, not an object.',
    };
  if (type === 'tool_result' && fields.is_error === true && isEmpty(fields.content))
    yield {
      path: [...path, 'is_error'],
      message: 'This result is marked as an error, so its "content" may not be empty.',
    };
  if (type === 'tool_result' && typeof fields.status === 'string' && !STATUSES.includes(fields.status))
    yield {
      path: [...path, 'status'],
      message: `The "status" of a result is ${oneOf(STATUSES.map(quote))}, not ${quote(fields.status)}.`,
    };
  if (kind === 'result' && typeof fields.status === 'string' && typeof fields.is_error === 'boolean')
    yield {
      path: [...path, 'is_error'],
      message: 'This result has both "status" and "is_error", and the API takes only one of them.',
    };
}

function isEmpty(content: Json | undefined): boolean {
  return content === '' || (Array.isArray(content) && content.length === 0);
}
