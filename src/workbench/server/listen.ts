import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { InputError } from '../../model/errors.js';

interface Listener {
  server: Server;
  port: number;
  close(): void;
}

/** A server that answers nothing yet. Port 0 is any free one. */
export async function listen(port: number, isPublic: boolean): Promise<Listener> {
  const server = createServer().listen(port, isPublic ? '0.0.0.0' : '127.0.0.1');
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === 'EADDRINUSE' ? 'is in use' : `can't be opened (${error.code})`;
    throw new InputError(`Port ${port} ${cause}. Give another --port, or none for a free one.`);
  });
  // `closeAllConnections` misses those that have become WebSockets.
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  return {
    server,
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
