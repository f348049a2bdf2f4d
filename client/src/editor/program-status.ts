import * as vscode from 'vscode';
import { describeProgram } from '../workflows/run-program.ts';
import type { Programs, ProgramStatus } from './programs.ts';

/** The first that applies to any program is shown. */
const LABELS: [ProgramStatus, string][] = [
  ['running', '$(sync~spin) Listing tools'],
  ['failed', '$(error) Listing tools failed'],
  ['out of date', '$(warning) Tools out of date'],
  ['not run', '$(play) List tools'],
];

export function showProgramsInStatusBar(programs: Programs): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('toolwright.programs', vscode.StatusBarAlignment.Right, 101);
  item.name = 'Toolwright Programs';
  item.command = 'toolwright.runPrograms';
  const update = (): void => {
    const statuses = programs.all.map((program) => programs.statusOf(program));
    void vscode.commands.executeCommand('setContext', 'toolwright.hasPrograms', statuses.length > 0);
    const [, label] = LABELS.find(([status]) => statuses.includes(status)) ?? [];
    if (!label) return item.hide();
    const lines = programs.all.map((program, index) => `${describeProgram(program)}: ${statuses[index]}`);
    item.text = label;
    item.tooltip = [...lines, 'Click to list the tools.'].join('\n');
    item.show();
  };
  return vscode.Disposable.from(item, programs.onDidChange(update));
}
