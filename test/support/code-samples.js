// Files with three tools, of which `middle` stands between the other two.
const indented = (text, margin) => text.replace(/^(?=.)/gm, margin);

const registered = (name, description) => `server.registerTool('${name}', {
  description: ${description},
  inputSchema: {
    id: z.string().regex(/^[("]/).describe("The parcel's number"),
    kind: z.enum(['box', 'letter']).optional(),
  },
}, async ({ id }) => {
  return reply(\`Done: \${id}\`);
});
`;

const literal = (name, description) => `{
  name: '${name}',
  description: ${description},
  input_schema: {
    type: 'object',
    properties: { id: { type: 'string' } },
    required: ['id'],
  },
  defer_loading: true,
},
`;

const decorated = (name, docstring) => `@mcp.tool(title="A parcel tool")
def ${name}(
    id: str,
    kind: Annotated[str, Field(description="The parcel's kind")] = "box",
) -> str:
    """${docstring}"""
    return reply({"id": id})

`;

const dictionary = (name, description) => `{
    "name": "${name}",
    "description": ${description},
    "input_schema": {
        "type": "object",
        "properties": {"id": {"type": "string"}},
        "required": ["id"],
    },
    "defer_loading": True,
},
`;

function sample(fileName, head, tools, margin, foot) {
  const [first, middle, last] = tools.map((tool) => indented(tool, margin));
  return { fileName, before: head + first, middle, after: last + foot };
}

const SCRIPT_TEXTS = [
  ['track', '`Tracks a parcel.`'],
  ['middle', "`Books a\ncourier.` + ' Takes a day.'".replace('\n', '\n  ')],
  ['cancel', '`\n  Cancels a parcel.\n  `'],
];
const REGISTERED = SCRIPT_TEXTS.map((each) => registered(...each));
const DECORATED = [
  decorated('track', 'Tracks a parcel.'),
  decorated('middle', "Books a courier.\n\n    Args:\n        id: The parcel's number.\n    "),
  decorated('cancel', '\n    Cancels a parcel.\n    '),
];
const ZOD = "import { z } from 'zod';\n\n";
const FASTMCP =
  'from typing import Annotated\nfrom mcp.server.fastmcp import FastMCP\nfrom pydantic import Field\n\nmcp = FastMCP("depot")\n\n';

export const SAMPLES = {
  'calls at the top of a script': sample('server.ts', ZOD, REGISTERED, '', ''),
  'calls in a function': sample('server.js', `${ZOD}export function register(server) {\n`, REGISTERED, '  ', '}\n'),
  'a list in a script': sample(
    'agent.ts',
    "const tools = [\n  { type: 'tool_search_tool_bm25_20251119', name: 'tool_search_tool_bm25' },\n",
    SCRIPT_TEXTS.map((each) => literal(...each)),
    '  ',
    "];\n\nawait client.messages.create({ model: 'claude-sonnet-4-5', max_tokens: 1024, tools, messages });\n",
  ),
  'decorators at the top of a module': sample('server.py', FASTMCP, DECORATED, '', 'mcp.run()\n'),
  'decorators in a function': sample('server.py', `${FASTMCP}def register():\n`, DECORATED, '    ', ''),
  'a list in Python': sample(
    'agent.py',
    'TOOLS = [\n    {"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"},\n',
    [
      dictionary('track', '"""Tracks a parcel."""'),
      dictionary('middle', '("""Books a\n        courier."""\n        " Takes a day.")'),
      dictionary('cancel', '"""\n    Cancels a parcel.\n    """'),
    ],
    '    ',
    ']\n\nclient.messages.create(model="claude-sonnet-4-5", max_tokens=1024, tools=TOOLS, messages=messages)\n',
  ),
};
