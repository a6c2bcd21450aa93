import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { FullConfig } from '@playwright/test';
import { OUTER_RUN, rootOf } from './protocol.js';
import { testsEnded } from './teardown.js';

/** Runs after the user's own set-up, so its teardown comes first: `webServer` is still up then, unlike in `onEnd`. */
export default function setUp(config: FullConfig): () => Promise<void> {
  const output = join(tmpdir(), `design-gate-${randomUUID()}`);
  process.env.DESIGN_GATE_ROOT = rootOf(config);
  process.env[OUTER_RUN] = output;
  return async () => {
    await testsEnded();
    delete process.env[OUTER_RUN];
    rmSync(output, { recursive: true, force: true });
  };
}
