import type { Page } from '@playwright/test';
import type { ThemeChange } from './in-page/theming.js';
import type { Remote } from './remote.js';
import type { Settling } from './settling.js';

type Media = NonNullable<Parameters<Page['emulateMedia']>[0]>;

/** Shows the page as other visitors get it: with reduced motion, or in another theme. */
export class Emulation {
  /** Goes up with each change. */
  revision = 0;
  #toRestore: Media = {};
  #shown: ThemeChange | undefined;

  constructor(
    private readonly remote: Remote,
    private readonly settling: Settling,
  ) {}

  /** For a page that doesn't prefer reduced motion already. */
  reduceMotion(on: boolean): Promise<void> {
    this.#toRestore.reducedMotion = on ? 'no-preference' : undefined;
    return this.#change({ reducedMotion: on ? 'reduce' : 'no-preference' });
  }

  /** Without a change, the page goes back to the theme that it was in. */
  async showTheme(change?: ThemeChange): Promise<void> {
    if (change === this.#shown) return;
    this.#shown = change;
    const wanted = change?.on.colorScheme;
    if (wanted)
      this.#toRestore.colorScheme ??= await this.remote.ask(() =>
        matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light',
      );
    await this.#change({ colorScheme: wanted ?? this.#toRestore.colorScheme }, () =>
      this.remote.ask(
        (probe, given?: ThemeChange) => (given ? probe.theming.show(given) : probe.theming.putBack()),
        change,
      ),
    );
  }

  async putBack(): Promise<void> {
    if (Object.values(this.#toRestore).some(Boolean)) await this.remote.page.emulateMedia(this.#toRestore);
  }

  #change(media: Media, inPage?: () => Promise<void>): Promise<void> {
    const { remote } = this;
    this.revision++;
    return this.settling.after(async () => {
      await remote.ask((probe) => probe.activity.expectAnswer());
      await remote.guard('emulating a preference', () => remote.page.emulateMedia(media));
      await inPage?.();
    });
  }
}
