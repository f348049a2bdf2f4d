// Puts a server's failure into words: its cause, and what to do.
import { existsSync } from 'node:fs';
import {
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  UnsupportedProtocolVersionError,
} from '@modelcontextprotocol/client';
import type { McpServer } from './server.ts';
import { ProgramFailure } from './transport.ts';

/** Each piece is masked whole, and only then cut. */
export function describeFailure(error: unknown, server: McpServer, mask: (text: string) => string): string {
  const isProgram = error instanceof ProgramFailure;
  const reason = mask(reasonFor((isProgram ? error.cause : error) as Error, server))
    .replace(/\s+/g, ' ')
    .slice(0, 500);
  const printed = isProgram ? error.streams.flatMap((text) => lastLines(mask(text))) : [];
  return printed.length > 0 ? `${reason} It printed: ${printed.join(' | ')}` : reason;
}

function reasonFor(error: Error, server: McpServer): string {
  if (error instanceof SdkHttpError) return describeStatus(error.data.status, error.data.text);
  if (error instanceof SseError && error.code !== undefined && error.code >= 400) return describeStatus(error.code);
  if (error instanceof UnsupportedProtocolVersionError)
    return `It speaks only MCP ${error.supported.join(', ')}, which this version of Toolwright does not.`;
  if (error instanceof ProtocolError) return `It answered with an error: ${asSentence(error.message)}`;
  if (error instanceof SdkError && error.code === SdkErrorCode.ClientHttpUnexpectedContent)
    return `Its answer is not MCP. ${CHECK_URL}`;
  if ('command' in server && (error as NodeJS.ErrnoException).code === 'ENOENT')
    return server.cwd && !existsSync(server.cwd)
      ? `Its folder ${server.cwd} was not found.`
      : `Its command "${server.command}" was not found.`;
  if (error instanceof TypeError && error.cause instanceof Error) {
    // Where a host has several addresses, the cause has only a code.
    const { message, code } = error.cause as NodeJS.ErrnoException;
    return `It could not be reached (${message || code}). Check the URL, and that the server is running.`;
  }
  return asSentence(error.message);
}

const CHECK_URL = 'Check the URL, which often ends in /mcp or /sse.';
const ADVICE: Partial<Record<number, string>> = {
  403: 'Check that your token or account may use this server.',
  404: CHECK_URL,
  405: CHECK_URL,
  429: 'Wait, and try again.',
};

function describeStatus(status: number, body?: unknown): string {
  const advice =
    status >= 500
      ? 'Try again later, or look at its log.'
      : status < 400
        ? 'Give the URL that it redirects to.'
        : ADVICE[status];
  // An error page's markup would bury the advice.
  const said = typeof body === 'string' && /^\s*[^\s<]/.test(body) && `It said: ${body.trim()}`;
  return [`It answered HTTP ${status}.`, advice, said].filter(Boolean).join(' ');
}

function asSentence(text: string): string {
  return /[.!?]$/.test(text) ? text : `${text}.`;
}

const SHOWN_LINES = 3;
const NAMES_ERROR = /^(npm )?[\w.]*(error|exception|panic)\b/i;
/** What runtimes print around an error: frames, carets, brackets and their own version. */
const NOISE = /^[\s^~{}[\]]*$|^\s+at |^Node\.js v/;

/** An error is often followed by more than a few lines of detail, so its own line is kept too. */
function lastLines(output: string): string[] {
  const lines = output.split(/\r\n?|\n/).filter((line) => !NOISE.test(line));
  const named = lines.findIndex((line) => NAMES_ERROR.test(line));
  return lines
    .filter((_line, index) => index === named || index >= lines.length - SHOWN_LINES)
    .map((line) => line.trim().slice(0, 300));
}
