import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { ReadBuffer, serializeMessage, type JSONRPCMessage, type Transport } from '@modelcontextprotocol/client';
import { MAX_FILE_BYTES } from '../../../server/src/shared/files.ts';
import { endProcess } from '../processes/lifetime.ts';

const KEPT_OUTPUT = 100_000;

/** MCP over a program's standard streams. The client's own transport would leave the program's children running. */
export class ProcessTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  /** The last lines that it wrote to standard error. None is cut, since half a credential could not be masked. */
  output = '';
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #buffer = new ReadBuffer({ maxBufferSize: MAX_FILE_BYTES });
  #ended: Promise<void> | undefined;
  #isInDroppedLine = false;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
  }

  async start(): Promise<void> {
    const child = this.#child;
    await once(child, 'spawn');
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#keep(text));
    child.stdout.on('data', (bytes: Buffer) => this.#receive(bytes));
    child.once('exit', () => void this.#end()).once('close', () => this.onclose?.());
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve) => this.#child.stdin.write(serializeMessage(message), () => resolve()));
  }

  async close(): Promise<void> {
    await this.#end();
    // A daemon that left the group may still hold the pipes.
    this.#child.stdout.destroy();
    this.#child.stderr.destroy();
  }

  #keep(text: string): void {
    const all = this.output + (this.#isInDroppedLine ? text.replace(/^[^\n]*/, '') : text);
    this.output = all.length > KEPT_OUTPUT ? all.slice(-KEPT_OUTPUT).replace(/^[^\n]*/, '') : all;
    this.#isInDroppedLine = this.output === '';
  }

  #end(): Promise<void> {
    return (this.#ended ??= endProcess(this.#child));
  }

  #receive(bytes: Buffer): void {
    try {
      this.#buffer.append(bytes);
    } catch (error) {
      this.output = String(error);
      void this.close();
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Many servers log to standard output as well.
      }
    }
  }
}
