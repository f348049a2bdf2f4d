import type { Workspace } from '../../../server/src/analysis.ts';
import { interruption, note } from './terminal.ts';

/** From now on, a package's programs are run when it is opened. */
export function allowPrograms(workspace: Workspace, { repeats }: { repeats: boolean }): void {
  workspace.outputs.run = async (program) => {
    const { describeProgram, runProgram } = await import('../workflows/run-program.ts');
    const { browserIfAttended } = await import('./browser.ts');
    const signal = interruption();
    note(`Listing the tools of ${describeProgram(program)}`);
    const output = await runProgram(program, { signal, repeats, openBrowser: browserIfAttended() });
    if (signal.aborted) throw new Error('Cancelled.');
    return output;
  };
}
