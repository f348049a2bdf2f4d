import { programKey, type Program, type ProgramOutput } from '../shared/programs.ts';

/** What programs have printed. The analysis starts none itself. */
export class ProgramOutputs {
  /** If it is set, each program is run once, when its package is opened. */
  run: ((program: Program) => Promise<ProgramOutput>) | undefined;
  readonly #byKey = new Map<string, ProgramOutput>();

  of(program: Program): ProgramOutput | undefined {
    return this.#byKey.get(programKey(program));
  }

  set(program: Program, output: ProgramOutput): void {
    this.#byKey.set(programKey(program), output);
  }

  async request(program: Program): Promise<void> {
    if (this.run && !this.of(program)) this.set(program, await this.run(program));
  }

  /** After their code has been changed. */
  forget(): void {
    this.#byKey.clear();
  }
}
