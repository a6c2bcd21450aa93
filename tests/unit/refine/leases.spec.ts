import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from '@playwright/test';
import { Leases } from '../../../dist/playwright/leases.js';

test('an edit waits for every holder, and holds back newcomers', async () => {
  const events: string[] = [];
  const leases = new Leases(async () => {
    await tick();
    events.push('edit');
  });
  await Promise.all([leases.acquire('a'), leases.acquire('worker')]);
  leases.release(['a'], true);
  const newcomer = leases.acquire('c').then(() => events.push('c'));
  await leases.acquire('b', 'worker');
  await tick();
  events.push('b');
  leases.release(['b'], true);
  await newcomer;
  expect(events).toEqual(['b', 'edit', 'c']);
});

test('a waiter that crashed gets no lease', async () => {
  const leases = new Leases(async () => {});
  await leases.acquire('a');
  leases.release([], true);
  const crashed = leases.acquire('b');
  leases.release(['b'], false);
  expect(await crashed).toBe(false);
});
