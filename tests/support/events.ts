import { expect } from '@playwright/test';
import type { WatchEvent } from '../../dist/watch/watch.js';

/** Collects a watch's events, so that a test can wait for them in order. */
export class Events {
  readonly all: WatchEvent[] = [];
  private read = 0;

  readonly add = (event: WatchEvent): void => void this.all.push(event);

  async next<Type extends WatchEvent['type']>(type: Type): Promise<Extract<WatchEvent, { type: Type }>> {
    const find = (): number => this.all.findIndex((event, index) => index >= this.read && event.type === type);
    await expect.poll(find, { timeout: 70_000, intervals: [20], message: `a "${type}" event` }).not.toBe(-1);
    this.read = find() + 1;
    return this.all[this.read - 1] as Extract<WatchEvent, { type: Type }>;
  }
}
