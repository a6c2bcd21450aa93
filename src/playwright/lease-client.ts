import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { type Answer, LEASE, type Reply, type Request } from './protocol.js';
import { isWorkerOf } from './undocumented.js';

/** Asks the reporter, and waits for as long as it takes. False at once if no loop is running. */
export function askReporter(request: Request): Promise<Answer> {
  const [, runner, path] = process.env[LEASE]?.match(/^(\d+):(.+)$/) ?? [];
  // A test run that a test starts inherits the variable, and must not wait for the outer loop.
  if (!path || !isWorkerOf(Number(runner))) return Promise.resolve(false);

  return new Promise((resolve) => {
    const socket = connect(path);
    socket.on('close', () => resolve(false));
    socket.write(`${JSON.stringify(request)}\n`);
    createInterface({ input: socket })
      .on('error', () => resolve(false))
      .on('line', (line) => {
        const reply: Reply = JSON.parse(line);
        // Playwright's reporters redraw the terminal, and make room only for what a worker prints.
        if ('say' in reply) console.log(reply.say);
        else resolve(reply.answer);
      });
  });
}
