import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import {
  deserializeMessage,
  ProtocolError,
  serializeMessage,
  type JSONRPCMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import { endProcess } from '../processes/lifetime.ts';
import { wrapLargeIntegers } from './large-integers.ts';
import { Lines } from './lines.ts';
import { OutputTail } from './output-tail.ts';

/** Its `cause` is what went wrong. */
export class ProgramFailure extends Error {
  /** Standard output without the protocol's messages, and standard error. Neither is masked yet. */
  readonly streams: readonly string[];

  constructor(cause: unknown, streams: readonly string[]) {
    super('The program failed.', { cause });
    this.streams = streams;
  }
}

/** MCP over a program's standard streams. The client's own transport would leave the program's children running. */
export class ProcessTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: Transport['onclose'];
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #lines = new Lines();
  readonly #logged = new OutputTail();
  readonly #errors = new OutputTail();
  #ended: Promise<void> | undefined;
  /** Why it ended before it was asked to. */
  #fault: unknown;

  constructor(child: ChildProcessWithoutNullStreams) {
    this.#child = child;
  }

  async start(): Promise<void> {
    const child = this.#child;
    await once(child, 'spawn');
    child.stderr.setEncoding('utf8').on('data', (text: string) => this.#errors.add(text));
    child.stdout.setEncoding('utf8').on('data', (text: string) => this.#receive(text));
    child.once('close', () => this.onclose?.());
    child.once('exit', (code, signal) => {
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      if (!this.#ended) this.#fault = new Error(`It ${how} before it had listed its tools.`);
      void this.#end();
    });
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

  /** The client knows only that the connection closed. An error that the server sent says more than its exit. */
  explain(error: unknown): ProgramFailure {
    this.#logged.add(this.#lines.unfinished);
    const cause = error instanceof ProtocolError ? error : (this.#fault ?? error);
    return new ProgramFailure(cause, [this.#logged.text, this.#errors.text]);
  }

  #end(): Promise<void> {
    return (this.#ended ??= endProcess(this.#child));
  }

  #receive(text: string): void {
    try {
      for (const line of this.#lines.add(text)) {
        const message = messageIn(line);
        if (message) this.onmessage?.(message);
        else this.#logged.add(line);
      }
    } catch (error) {
      this.#fault = error;
      this.#child.stdout.destroy();
      void this.close();
    }
  }
}

function messageIn(line: string): JSONRPCMessage | undefined {
  try {
    return deserializeMessage(wrapLargeIntegers(line));
  } catch {
    // Many servers log to standard output as well.
    return undefined;
  }
}
