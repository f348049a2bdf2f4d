import type * as vscode from 'vscode';
import { asPlainText } from '../../../server/src/shared/plain-text.ts';
import type { ToolChoice } from '../../../server/src/shared/protocol.ts';
import type { LanguageServer } from './language-server.ts';

export type ToolItem = vscode.QuickPickItem & ToolChoice;

export async function toolItems(server: LanguageServer, uri: string): Promise<ToolItem[]> {
  const tools = (await server.request('toolwright/tools', { uri })) ?? [];
  return tools.map((tool) => ({ ...tool, label: asPlainText(tool.name), description: asPlainText(tool.description) }));
}
