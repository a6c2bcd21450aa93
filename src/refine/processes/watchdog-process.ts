// The watchdog's own program. Its input closes when its parent dies, by SIGKILL too. It then acts on its latest orders.
import { existsSync, lstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import { writeWhole } from '../../model/write.js';
import { killAll } from './descendants.js';
import type { Orders, Witness } from './watchdog.js';

const orders: Orders = { commands: [], witness: null };

function testify({ files, since, stopped, touched }: Witness): void {
  writeWhole(stopped, '.', { flush: false });
  const changed: Record<string, boolean> = {};
  for (const file of files) {
    try {
      if (lstatSync(file).ctimeMs >= since) changed[file] = true;
    } catch {
      changed[file] = false;
    }
  }
  writeWhole(touched, JSON.stringify(changed), { flush: false });
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    Object.assign(orders, JSON.parse(line));
  } catch {
    // The death has cut this line short.
  }
}
await Promise.all(orders.commands.map(killAll));
if (orders.witness && existsSync(dirname(orders.witness.stopped))) testify(orders.witness);
