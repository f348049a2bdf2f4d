// The loopback address to which the browser returns after a sign-in.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface Redirect {
  url: string;
  /** Any page can call a loopback port, so only a call that brings this back counts. */
  state: string;
  answer: Promise<URLSearchParams>;
  close: () => void;
}

export async function listenForRedirect(signal: AbortSignal): Promise<Redirect> {
  const state = randomUUID();
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const answer = new Promise<URLSearchParams>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    server.on('request', (request, response) => {
      const query = new URLSearchParams(request.url!.replace(/^[^?]*/, ''));
      response.setHeader('content-type', 'text/plain; charset=utf-8');
      if (query.get('state') !== state)
        return void response.writeHead(400).end('Toolwright did not start this sign-in.');
      response.once('close', () => resolve(query));
      response.end(
        `${query.has('code') ? 'Toolwright has your answer.' : 'Access was not granted.'} You can close this page.`,
      );
    });
  });
  // The sign-in may fail before anything waits for the answer.
  answer.catch(() => {});
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`,
    state,
    answer,
    close: () => server.close().closeAllConnections(),
  };
}
