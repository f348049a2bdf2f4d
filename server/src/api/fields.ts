import type * as Beta from '@anthropic-ai/sdk/resources/beta/messages/messages';
import { allOf, type FieldsOf, type Shape } from './shape.ts';

const text = (doc: string): Shape => ({ type: 'string', doc });
const optionalText = (doc: string): Shape => ({ type: 'string', nullable: true, doc });
const optionalCount = (doc: string): Shape => ({ type: 'integer', nullable: true, doc });
const domains = (doc: string): Shape => ({
  type: 'array',
  nullable: true,
  items: text('A domain, without a scheme.'),
  doc,
});

type Caller = NonNullable<Beta.BetaTool['allowed_callers']>[number];
const CALLERS = allOf<Caller>({
  direct: 1,
  code_execution_20250825: 1,
  code_execution_20260120: 1,
  code_execution_20260521: 1,
});

export const cache_control = {
  type: 'object',
  nullable: true,
  doc: 'A cache breakpoint: everything up to and including this entry is cached. A deferred tool cannot have one.',
  exempt: ['scope'],
  fields: {
    type: { type: 'string', required: true, values: ['ephemeral'], doc: 'Always `ephemeral`.' },
    ttl: {
      type: 'string',
      values: allOf<NonNullable<Beta.BetaCacheControlEphemeral['ttl']>>({ '5m': 1, '1h': 1 }),
      doc: 'How long the cache lives. The default is `5m`.',
    },
  } satisfies FieldsOf<Beta.BetaCacheControlEphemeral>,
} satisfies Shape;

const defer_loading: Shape = {
  type: 'boolean',
  doc: 'Keeps the definition out of the prompt, at no cost, until a tool search returns it.',
};
const enabled: Shape = { type: 'boolean', doc: 'Whether Claude is offered the tool at all.' };
const input_examples: Shape = {
  type: 'array',
  items: { type: 'object', doc: 'One complete input.' },
  doc: 'Sample inputs that show Claude how to call the tool. Each must fit `input_schema`.',
};
const allowed_callers: Shape = {
  type: 'array',
  items: { type: 'string', values: CALLERS, doc: '`direct` is Claude itself; the others are its code.' },
  doc: 'Who may call the tool: Claude directly, or code that it runs in the code execution tool.',
};

export const COMMON = {
  cache_control,
  defer_loading,
  allowed_callers,
  strict: {
    type: 'boolean',
    doc: 'Guarantees that inputs fit the schema, which must then keep to a subset of JSON Schema.',
  },
} satisfies Record<string, Shape>;

export const CLIENT_TOOL = { ...COMMON, input_examples };

export const CUSTOM = {
  name: {
    type: 'string',
    doc: 'What Claude calls the tool: 1 to 128 letters, digits, `_` or `-`. BM25 reads it as one word.',
  },
  description: text('What the tool does and when to use it. Searches match it, so use the words that users would.'),
  input_schema: {
    type: 'object',
    required: true,
    otherNames: ['schema', 'json_schema', 'args_schema', 'params', 'args', 'arguments', 'input', 'inputs'],
    doc: 'The arguments, as a JSON Schema (draft 2020-12) of type `object`.',
  },
  eager_input_streaming: {
    type: 'boolean',
    nullable: true,
    doc: 'Streams the input as it is written, unbuffered and unchecked.',
  },
  ...CLIENT_TOOL,
} satisfies FieldsOf<Beta.BetaTool, 'type'>;

const WEB = {
  ...COMMON,
  allowed_domains: domains('The only domains that may be used. Not together with `blocked_domains`.'),
  blocked_domains: domains('Domains that may not be used. Not together with `allowed_domains`.'),
  max_uses: optionalCount('How often the tool may run in one request.'),
};

export const WEB_SEARCH = {
  ...WEB,
  user_location: {
    type: 'object',
    nullable: true,
    doc: 'Where the user is, for local results.',
    fields: {
      type: { type: 'string', required: true, values: ['approximate'], doc: 'Always `approximate`.' },
      city: optionalText('The city.'),
      region: optionalText('The region or state.'),
      country: optionalText('A two-letter ISO country code.'),
      timezone: optionalText('An IANA time zone.'),
    } satisfies FieldsOf<Beta.BetaUserLocation>,
  },
} satisfies Record<string, Shape>;

export const WEB_FETCH = {
  ...WEB,
  citations: {
    type: 'object',
    nullable: true,
    doc: 'Lets Claude cite fetched pages.',
    fields: { enabled: { type: 'boolean', doc: 'Turns citations on.' } },
  },
  max_content_tokens: optionalCount('The most tokens that one fetched page may take.'),
  url_sources: {
    type: 'object',
    nullable: true,
    doc: 'Where the addresses that may be fetched can come from.',
    fields: {
      user_input: { type: 'object', doc: "The user's messages." },
      client_tool_results: { type: 'object', doc: 'The results of your own tools.' },
      server_tool_results: { type: 'object', doc: 'The results of server tools.' },
    } satisfies FieldsOf<Beta.BetaWebFetchURLSources>,
  },
} satisfies Record<string, Shape>;

export const use_cache: Shape = { type: 'boolean', doc: 'Whether a cached copy of a page will do.' };
export const response_inclusion: Shape = {
  type: 'string',
  values: ['full', 'excluded'],
  doc: 'Whether results that code consumed appear in the response.',
};
export const max_characters = optionalCount('The most characters shown when a file is viewed.');
export const enable_zoom: Shape = {
  type: 'boolean',
  doc: 'Lets Claude look at a region of the screen in full resolution.',
};

export const COMPUTER = {
  ...CLIENT_TOOL,
  display_width_px: { type: 'integer', required: true, doc: 'The width of the display.' },
  display_height_px: { type: 'integer', required: true, doc: 'The height of the display.' },
  display_number: optionalCount('The X11 display.'),
} satisfies Record<string, Shape>;

export const ADVISOR = {
  ...COMMON,
  model: { type: 'string', required: true, doc: 'The model that gives advice.' },
  caching: { ...cache_control, exempt: [], doc: "Caches the advisor's own prompt." },
  max_tokens: optionalCount('The most tokens in one piece of advice.'),
  max_uses: WEB.max_uses,
} satisfies Record<string, Shape>;

export const WAIT = {
  cache_control,
  max_wait_seconds: { type: 'number', doc: 'The longest single wait.' },
} satisfies Record<string, Shape>;

const MCP_CONFIG = { enabled, defer_loading } satisfies FieldsOf<Beta.BetaMCPToolConfig>;

export const MCP_TOOLSET = {
  mcp_server_name: { type: 'string', required: true, doc: "The `name` of a server in the request's `mcp_servers`." },
  default_config: {
    type: 'object',
    fields: MCP_CONFIG,
    doc: 'Settings for every tool of the server. Defer a toolset here.',
  },
  configs: {
    type: 'object',
    nullable: true,
    each: { type: 'object', fields: MCP_CONFIG, doc: 'Settings for this tool.' },
    doc: 'Exceptions to `default_config`, by tool name.',
  },
  tools: {
    type: 'array',
    nullable: true,
    doc: "Pins the server's list of tools.",
    items: {
      type: 'object',
      doc: 'A tool as the server listed it.',
      fields: {
        name: { type: 'string', required: true, doc: 'Its name on the server.' },
        description: optionalText('Its description.'),
        input_schema: CUSTOM.input_schema,
      } satisfies FieldsOf<Beta.BetaMCPToolParam>,
    },
  },
  cache_control,
} satisfies Record<string, Shape>;

export function clientToolset(
  members: readonly string[],
): Record<'configs' | 'cache_control' | 'allowed_callers', Shape> {
  const member: Shape = {
    type: 'object',
    nullable: true,
    doc: 'Settings for this member. All enabled members must agree on `defer_loading`.',
    fields: { enabled: { ...enabled, nullable: true }, defer_loading: { ...defer_loading, nullable: true } },
  };
  return {
    configs: {
      type: 'object',
      nullable: true,
      doc: 'Settings by member.',
      fields: Object.fromEntries(members.map((name) => [name, member])),
    },
    cache_control,
    // Documented, though the SDK's type lacks it.
    allowed_callers: {
      type: 'array',
      items: { type: 'string', values: ['direct'], doc: 'Claude itself.' },
      doc: 'A client toolset can only be called directly.',
    },
  };
}

const disable_parallel_tool_use: Shape = { type: 'boolean', doc: 'Limits Claude to one call a turn.' };

export const TOOL_CHOICES: { [Choice in Beta.BetaToolChoice as Choice['type']]: FieldsOf<Choice, 'type'> } = {
  auto: { disable_parallel_tool_use },
  any: { disable_parallel_tool_use },
  tool: { name: { type: 'string', required: true, doc: 'The tool that Claude must call.' }, disable_parallel_tool_use },
  none: {},
};
