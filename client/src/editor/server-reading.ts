// Gets the user's consent and inputs for MCP servers, and lists their tools.
import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { listOf } from '../../../server/src/shared/prose.ts';
import { describeServer } from '../mcp/masking.ts';
import type { Input } from '../mcp/server.ts';
import { inputsUsedBy, withVariables } from '../mcp/variables.ts';
import { openBrowser } from './server-browser.ts';
import type { PickedServer } from './server-picks.ts';

const SERVER_TIMEOUT_SECONDS = 60;

type ListServer = (source: PickedServer, signal: AbortSignal, onProgress: (tools: number) => void) => Promise<string>;

/** Asks all questions now, since several cannot be asked at once. Gives nothing if the user backs out. */
export async function prepareServers(sources: readonly PickedServer[], title: string): Promise<ListServer | undefined> {
  if (!(await confirmServers(sources))) return undefined;
  const answers = new Map<string, string>();
  for (const [key, question] of questionsFor(sources)) {
    const answer = await askInput(question, title);
    if (answer === undefined) return undefined;
    answers.set(key, answer);
  }
  return async ({ server: written, configPath }, signal, onProgress) => {
    const { server, credentials } = configPath
      ? withVariables(written, configPath, (input) => answers.get(keyOf(configPath, input))!)
      : { server: written, credentials: [] };
    const { listMcpTools } = await import('../mcp/client.ts');
    return listMcpTools(server, {
      signal,
      credentials,
      timeoutSeconds: SERVER_TIMEOUT_SECONDS,
      onProgress,
      openBrowser,
    });
  };
}

interface Question {
  input: Input;
  /** All that will get the answer. */
  serverNames: string[];
}

function questionsFor(sources: readonly PickedServer[]): Map<string, Question> {
  const questions = new Map<string, Question>();
  for (const { server, configPath } of sources) {
    if (!configPath) continue;
    for (const input of inputsUsedBy(server)) {
      const key = keyOf(configPath, input);
      questions.set(key, { input, serverNames: [...(questions.get(key)?.serverNames ?? []), server.name] });
    }
  }
  return questions;
}

/** The servers of one config share an input. Another config's input of the same id must not get its secret. */
function keyOf(configPath: string, { id }: Input): string {
  return JSON.stringify([configPath, id]);
}

function askInput({ input, serverNames }: Question, title: string): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title,
    prompt: asPlainText(`For ${listOf(serverNames)}: ${input.description ?? input.id}`),
    value: input.default,
    password: input.isPassword ?? true,
    ignoreFocusOut: true,
  });
}

async function confirmServers(sources: readonly PickedServer[]): Promise<boolean> {
  const lines = sources.map(({ label, server }) => `${label}: ${describeServer(server)}`);
  if (lines.length === 0) return true;
  const question = `Start or contact ${lines.length === 1 ? 'this MCP server' : 'these MCP servers'} to list the tools?`;
  return (
    (await vscode.window.showWarningMessage(
      asPlainText(question),
      { modal: true, detail: asPlainText(lines.join('\n\n')) },
      'Start',
    )) !== undefined
  );
}
