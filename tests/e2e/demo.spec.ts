import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { node, REPOSITORY } from '../support/child.js';

test('the demo takes a copy of the example from failed to APPROVED, on CI too @slow', async () => {
  const styles = (): string => readFileSync(join(REPOSITORY, 'examples/landing/styles.css'), 'utf8');
  const before = styles();
  const { exitCode, all } = await node(['scripts/demo.mjs'], REPOSITORY, { CI: 'true' });
  const [, copy] = all.match(/The copy is in (.+design-gate-demo-\w+)\./) ?? [];
  if (copy) rmSync(copy, { recursive: true });
  expect(exitCode, all).toBe(0);
  expect(all).toMatch(/Round 1 .*(FAIL|ITERATE)[\s\S]*APPROVED/);
  expect(styles()).toBe(before);
});
