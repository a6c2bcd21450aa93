import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Answer, LEASE, type Reply, type Request } from './protocol.js';

export interface Listener {
  /** Prints a line through a waiting worker, now or when the next one comes. */
  say(line: string): void;
  /** Returns the lines that no worker has printed. */
  close(): string[];
}

/** Answers workers on a local socket, whose path reaches them through the environment. */
export async function listen(answer: (request: Request) => Promise<Answer>): Promise<Listener> {
  const folder = process.platform === 'win32' ? undefined : mkdtempSync(join(tmpdir(), 'design-gate-'));
  const path = folder ? join(folder, 'lease') : `\\\\.\\pipe\\design-gate-${randomUUID()}`;
  const waiting = new Set<Socket>();
  const unsaid: string[] = [];
  const send = (socket: Socket, reply: Reply): boolean => socket.write(`${JSON.stringify(reply)}\n`);
  const flush = (): void => {
    const [socket] = waiting;
    if (socket && unsaid.length > 0) send(socket, { say: unsaid.splice(0).join('\n') });
  };

  const server = createServer((socket) => {
    socket.on('close', () => waiting.delete(socket));
    createInterface({ input: socket })
      .on('error', () => socket.destroy())
      .once('line', async (line) => {
        waiting.add(socket);
        flush();
        send(socket, { answer: await answer(JSON.parse(line)) });
        waiting.delete(socket);
        socket.end();
      });
  });
  await once(server.listen(path), 'listening');
  process.env[LEASE] = `${process.pid}:${path}`;

  return {
    say(line) {
      unsaid.push(line);
      flush();
    },
    close() {
      delete process.env[LEASE];
      for (const socket of waiting) socket.destroy();
      waiting.clear();
      server.close();
      if (folder) rmSync(folder, { recursive: true, force: true });
      return unsaid.splice(0);
    },
  };
}
