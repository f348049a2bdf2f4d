// A Messages API on loopback, which answers in the shapes that the real one has been recorded to use.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

export const MADE_UP_KEY = 'sk-made-up-for-tests';

export const searchCall = (id, input) => ({
  type: 'server_tool_use',
  id,
  name: `tool_search_tool_${'pattern' in input ? 'regex' : 'bm25'}`,
  input,
});
export const searchResult = (id, names) => ({
  type: 'tool_search_tool_result',
  tool_use_id: id,
  content: {
    type: 'tool_search_tool_search_result',
    tool_references: names.map((name) => ({ type: 'tool_reference', tool_name: name })),
  },
});
export const searchError = (id, code, text = null) => ({
  type: 'tool_search_tool_result',
  tool_use_id: id,
  content: { type: 'tool_search_tool_result_error', error_code: code, error_message: text },
});
export const toolCall = (name, id = 'toolu_1') => ({ type: 'tool_use', id, name, input: {} });

export const message = (content, stopReason = 'end_turn') => ({
  body: {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: 'claude-haiku-5-5',
    content,
    stop_reason: stopReason,
    usage: { input_tokens: 1200, output_tokens: 60 },
  },
});
/** A reply through structured outputs. A string stands as it is. Thinking comes first, as it does by default. */
export const structured = (value, stopReason) =>
  message(
    [
      { type: 'thinking', thinking: '', signature: 'made-up' },
      { type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) },
    ],
    stopReason,
  );
export const httpError = (status, type, text) => ({ status, body: { type: 'error', error: { type, message: text } } });
export const NEVER = {};
export const HANG_UP = {};

/** Returns the tools whose text holds the last word of the search, which is enough to differ from the offline model. */
function obey({ system, messages, tools }) {
  const text = messages[0].content;
  const word =
    text
      .toLowerCase()
      .match(/[a-z]+/g)
      ?.at(-1) ?? '';
  const limit = Number(/"limit" to (\d+)/.exec(system)?.[1] ?? 5);
  const names = tools
    .filter(({ name, description }) => `${name} ${description}`.toLowerCase().includes(word))
    .map(({ name }) => name)
    .slice(0, limit);
  const field = /as its "(\w+)"/.exec(system)?.[1];
  const search = [
    searchCall('srvtoolu_1', field ? { [field]: text, limit } : { query: word }),
    searchResult('srvtoolu_1', names),
  ];
  return field || names.length === 0 ? message(search) : message([...search, toolCall(names[0])], 'tool_use');
}

/** InvokeModel wraps the request, and spells the answer in its own way. */
function count({ input, tools = [] }) {
  if (!input) return { body: { input_tokens: 8 + 100 * tools.length } };
  return { body: { inputTokens: count(JSON.parse(atob(input.invokeModel.body))).body.input_tokens } };
}

/** Drafts as many searches for each tool as it is asked for, none of which is saved yet. */
export function draft({ messages }) {
  const tools = JSON.parse(messages[0].content).map(({ name, count, saved = [] }) => ({
    name,
    searches: Array.from({ length: count }, (_, index) => ({
      request: 'Could you help me with this?',
      search: `${name.replaceAll('_', ' ')} wording ${saved.length + index + 1}`,
    })),
  }));
  return structured({ tools });
}

/** Answers come from `script` while it has any. One that is a function is given the request's body. */
export async function startMessagesApi() {
  const requests = [];
  const script = [];
  const answer = async (request, response) => {
    const body = await json(request);
    requests.push({ url: request.url, headers: request.headers, body, at: performance.now() });
    const next = script.shift() ?? (/count.tokens/.test(request.url) ? count : body.output_config ? draft : obey);
    const reply = typeof next === 'function' ? await next(body) : next;
    if (reply === NEVER) return;
    if (reply === HANG_UP) return void response.destroy();
    response.writeHead(reply.status ?? 200, {
      'content-type': 'application/json',
      ...(reply.headers ?? { 'request-id': 'req_made_up', 'retry-after-ms': '1' }),
    });
    response.end(JSON.stringify(reply.body));
  };
  const server = createServer((request, response) => void answer(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}`, requests, script, close };
}
