import { readFileSync } from 'node:fs';
import type { Frame, JSHandle, Page } from '@playwright/test';
import { InputError } from '../model/errors.js';
import type { Deadline } from './deadline.js';
import type { Probe } from './in-page/probe.js';

let bundle: string | undefined;

/** The probe as Node sees it: every call has the deadline, and a lost page is named as the cause. */
export class Remote {
  readonly page: Page;

  private constructor(
    readonly frame: Frame,
    readonly handle: JSHandle<Probe>,
    private readonly deadline: Deadline,
  ) {
    this.page = frame.page();
  }

  static async install(frame: Frame, deadline: Deadline): Promise<Remote> {
    bundle ??= readFileSync(new URL('./probe.bundle.js', import.meta.url), 'utf8');
    const script = `(() => { ${bundle}; return new bundle.Probe(); })()`;
    const handle = await guard(frame, deadline, 'waiting for the page to answer', async () => {
      await frame.waitForLoadState('domcontentloaded', { timeout: 0 });
      return frame.evaluateHandle<Probe>(script);
    });
    return new Remote(frame, handle as JSHandle<Probe>, deadline);
  }

  /** `call` runs in the page, so it can use nothing from around it but `argument`. */
  ask<Result, Argument = undefined>(
    call: (probe: Probe, argument: Argument) => Result,
    argument?: Argument,
  ): Promise<Awaited<Result>> {
    const evaluate = this.handle.evaluate.bind(this.handle) as (
      call: unknown,
      argument: unknown,
    ) => Promise<Awaited<Result>>;
    return this.guard('reading the page, which is busy or never stops moving', () => evaluate(call, argument));
  }

  guard<Result>(doing: string, work: () => Promise<Result>): Promise<Result> {
    return guard(this.frame, this.deadline, doing, work);
  }
}

const CONTEXT_LOST = /context was destroyed|Cannot find context|navigat|detached|can be evaluated only in the context/i;

async function guard<Result>(
  frame: Frame,
  deadline: Deadline,
  doing: string,
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await deadline.guard(doing, work);
  } catch (error) {
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    if (frame.page().isClosed()) throw new InputError('The page was closed during the check.');
    if (!CONTEXT_LOST.test(error.message)) throw error;
    throw new InputError(
      'The page navigated during the check. Wait for the navigation first, as with page.waitForURL().',
    );
  }
}
