import type { Page } from '@playwright/test';
import { capturePage } from '../../capture/capture.js';
import { Session } from '../../capture/session.js';
import { blankPage } from '../../criteria/blank-page.js';
import type { Capture } from '../../model/capture.js';
import { InputError } from '../../model/errors.js';
import { unhosted } from '../../model/hosted.js';
import type { Settings } from '../../model/options.js';

/** Reads an open page just as a check does. */
export async function captureForExtract(page: Page, settings: Settings): Promise<Capture> {
  const type = await page.evaluate(() => document.contentType);
  if (!type.includes('html'))
    throw new InputError(`${unhosted(page.url())} is ${type}, and a design is extracted from HTML.`);
  const capture = await Session.visit({ page }, settings, (session) =>
    capturePage(session, { widths: settings.widths, reducedMotion: true }),
  );
  if (blankPage(capture))
    throw new InputError(`${unhosted(page.url())} shows no text, picture or control, so it has no design to extract.`);
  return capture;
}
