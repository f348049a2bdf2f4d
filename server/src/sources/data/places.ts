// Where in a data file tools can stand, and what a place says about them.
import { GEMINI, MANIFEST, VS_CODE, type Dialect } from '../../model/dialect.ts';
import { isObject, own, type Json, type Path } from '../../shared/json.ts';

/** These mark formats that describe or quote tools without being catalogs. */
const OTHER_FORMAT_KEYS = new Set([
  'openapi',
  'swagger',
  'asyncapi',
  'openrpc',
  'lockfileVersion',
  'compilerOptions',
  'devDependencies',
]);
const NEVER_WRAPPERS = new Set([
  'properties',
  'definitions',
  '$defs',
  'paths',
  'components',
  'packages',
  'messages',
  'searches',
  'tool_choice',
  'additionalModelRequestFields',
  'examples',
  'default',
]);
/** A conversation quotes tools, in other shapes than a request defines them. */
const CONVERSATION_KEYS = new Set(['input', 'output', 'content', 'contents', 'choices']);
const MODEL_KEYS = ['model', 'max_tokens', 'anthropic_version'];
/** Of an MCP bundle's manifest, and of a server card. */
const MANIFEST_KEYS = [
  'manifest_version',
  'dxt_version',
  'mcpb_version',
  'serverInfo',
  'protocolVersion',
  'mcpVersion',
];
const SERVER_CARD = /(server-card|\.well-known[\\/]mcp)[^\\/]*$/;

const DIALECTS_BY_KEY: Record<string, Dialect> = {
  functionDeclarations: GEMINI,
  function_declarations: GEMINI,
  languageModelTools: VS_CODE,
};

/** Paths lead from the root of a document. What follows such a key there is passed over. */
export function marksOtherFormat(path: Path): boolean {
  return path.length === 1 && OTHER_FORMAT_KEYS.has(String(path[0]));
}

/** A VS Code extension declares its tools in a `package.json`, which is otherwise another format. */
export function leadsToExtensionTools([first, second = 'languageModelTools']: Path): boolean {
  return first === 'contributes' && second === 'languageModelTools';
}

export function mayHoldTools(path: Path): boolean {
  return path[0] === 'contributes' ? leadsToExtensionTools(path) : !NEVER_WRAPPERS.has(String(path.at(-1)));
}

export function mayHoldGroups(listPath: Path): boolean {
  return !CONVERSATION_KEYS.has(String(listPath.at(-1)));
}

export function mayBeMap(path: Path): boolean {
  return path.length === 0 || (path.length === 1 && typeof path[0] === 'string') || path.at(-1) === 'tools';
}

type HasKey = (key: string) => boolean;

export function namesModel(has: HasKey): boolean {
  return MODEL_KEYS.some(has);
}

export function isRequest(has: HasKey): boolean {
  return has('messages') && namesModel(has);
}

export function isManifest(has: HasKey, filePath: string): boolean {
  return MANIFEST_KEYS.some(has) || SERVER_CARD.test(filePath);
}

export function dialectByKey(listPath: Path): Dialect | undefined {
  return own(DIALECTS_BY_KEY, String(listPath.at(-1)));
}

/** The dialect that the place of a list shows. `holder` is the object that has the list. */
export function dialectOfPlace(listPath: Path, holder: Json | undefined, filePath: string): Dialect | undefined {
  const isInManifest = listPath.at(-1) === 'tools' && isObject(holder) && isManifest((key) => key in holder, filePath);
  return isInManifest ? MANIFEST : dialectByKey(listPath);
}
