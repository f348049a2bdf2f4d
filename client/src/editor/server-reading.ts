// Gets the user's consent and inputs for MCP servers, and lists their tools.
import * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import { withVariables } from '../mcp/config.ts';
import { describeServer } from '../mcp/masking.ts';
import type { PickedServer } from './server-picks.ts';

const SERVER_TIMEOUT_SECONDS = 60;

type ListServer = (source: PickedServer, signal: AbortSignal, onProgress: (tools: number) => void) => Promise<string>;

/** Asks all questions now, since several cannot be asked at once. Gives nothing if the user backs out. */
export async function prepareServers(sources: readonly PickedServer[], title: string): Promise<ListServer | undefined> {
  if (!(await confirmServers(sources))) return undefined;
  const filled = new Map<PickedServer, ReturnType<typeof withVariables>>();
  for (const source of sources) {
    const ask = async (id: string): Promise<string | undefined> =>
      vscode.window.showInputBox({
        title,
        prompt: asPlainText(`${id}, for ${source.label}`),
        password: true,
        ignoreFocusOut: true,
      });
    filled.set(
      source,
      source.configPath
        ? withVariables(source.server, source.configPath, ask)
        : Promise.resolve({ server: source.server, credentials: [] }),
    );
    await Promise.allSettled(filled.values());
  }
  return async (source, signal, onProgress) => {
    const { server, credentials } = await filled.get(source)!;
    const { listMcpTools } = await import('../mcp/client.ts');
    return listMcpTools(server, { signal, credentials, timeoutSeconds: SERVER_TIMEOUT_SECONDS, onProgress });
  };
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
