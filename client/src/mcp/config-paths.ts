// Where editors keep their MCP configs.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';

const EDITOR_FOLDERS = ['.vscode', '.cursor'];

/** The configs that exist: those of the workspace's folders, then Claude Desktop's. */
export function findConfigs(folders: readonly string[], platform = process.platform): string[] {
  const inFolders = folders.flatMap((folder) => [
    ...EDITOR_FOLDERS.map((name) => join(folder, name, 'mcp.json')),
    join(folder, '.mcp.json'),
  ]);
  const ofDesktop = dataFolders(platform).map((folder) => join(folder, 'Claude', 'claude_desktop_config.json'));
  return [...inFolders, ...ofDesktop].filter((path) => existsSync(path));
}

/** What `${workspaceFolder}` means in a config, and where its relative paths start. */
export function workspaceFolderOf(configPath: string): string {
  const folder = dirname(resolve(configPath));
  return EDITOR_FOLDERS.includes(basename(folder)) ? dirname(folder) : folder;
}

function dataFolders(platform: NodeJS.Platform): string[] {
  if (platform === 'darwin') return [join(homedir(), 'Library', 'Application Support')];
  if (platform !== 'win32') return [join(homedir(), '.config')];
  const { APPDATA = join(homedir(), 'AppData', 'Roaming'), LOCALAPPDATA = join(homedir(), 'AppData', 'Local') } =
    process.env;
  // Windows gives a packaged app a roaming folder of its own, whose name ends in its publisher's id.
  const packages = join(LOCALAPPDATA, 'Packages');
  const packaged = existsSync(packages) ? readdirSync(packages).filter((name) => name.includes('Claude')) : [];
  return [...packaged.map((name) => join(packages, name, 'LocalCache', 'Roaming')), APPDATA];
}
