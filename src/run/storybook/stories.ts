import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { isOnServer, publicAddress, withScheme } from '../../model/address.js';
import { InputError } from '../../model/errors.js';
import { isFile } from '../../model/hosted.js';
import { liveServers } from '../../refine/processes/dev-server.js';
import type { Visit } from '../visit.js';
import type { WarmBrowser } from '../warm-browser.js';

export const SKIP_TAG = 'no-design-gate';
const DEFAULT_SERVER = 'http://localhost:6006/';
const DEFAULT_BUILD = 'storybook-static';
const WHAT_TO_GIVE = 'Give the URL of a running Storybook, or the folder that "storybook build" wrote.';

/** Versions 4 and 5 of `index.json`, which Storybook has written since its version 7. */
const indexSchema = z.object({
  entries: z.record(
    z.string(),
    z.object({
      id: z.string(),
      title: z.string(),
      name: z.string(),
      type: z.string().default('story'),
      /** A `test` is one more play function of a story that has its own entry. */
      subtype: z.string().optional(),
      tags: z.array(z.string()).default([]),
    }),
  ),
});

export interface Storybook {
  /** Its URL or folder, for messages. */
  name: string;
  stories: { id: string; title: string; url: string }[];
  /** How many have the tag that leaves them out. */
  skipped: number;
}

/** `true` stands for the Storybook on its usual port or, if none runs there, the usual build. */
export async function readStorybook(given: string | true, browser: WarmBrowser, how: Visit): Promise<Storybook> {
  const place = given === true ? await findStorybook() : given;
  const base = baseOf(place);
  const name = base.protocol === 'file:' ? place : publicAddress(base.href);
  const text =
    base.protocol === 'file:'
      ? readBuiltIndex(place)
      : // The browser asks, since it has the login.
        await browser.withPage(new URL('index.json', base).href, how, (page) =>
          page.evaluate(() => document.querySelector('pre')?.textContent ?? ''),
        );

  const all = entriesIn(text, name).filter(({ type, subtype }) => type === 'story' && subtype !== 'test');
  const wanted = all.filter(({ tags }) => !tags.includes(SKIP_TAG));
  if (wanted.length === 0)
    throw new InputError(
      `The Storybook at ${name} has no story${all.length > 0 ? ` without the tag ${SKIP_TAG}` : ''}.`,
    );
  const stories = wanted.map(({ id, title, name }) => ({
    id,
    title: `${title} › ${name}`,
    url: new URL(`iframe.html?${new URLSearchParams({ id, viewMode: 'story' })}`, base).href,
  }));
  return { name, stories, skipped: all.length - wanted.length };
}

async function findStorybook(): Promise<string> {
  if ((await liveServers([DEFAULT_SERVER])).length > 0) return DEFAULT_SERVER;
  if (isFile(join(DEFAULT_BUILD, 'index.json'))) return DEFAULT_BUILD;
  throw new InputError(
    `No Storybook runs at ${DEFAULT_SERVER}, and none is built in ${DEFAULT_BUILD}. ${WHAT_TO_GIVE}`,
  );
}

/** An address may be copied from the browser, as `/index.html?path=/story/button--primary`. */
function baseOf(place: string): URL {
  if (!isOnServer(place)) return pathToFileURL(join(resolve(place), '/'));
  if (!URL.canParse(withScheme(place))) throw new InputError(`--storybook: that is not a valid URL. ${WHAT_TO_GIVE}`);
  const url = new URL(withScheme(place));
  return new URL(url.pathname.replace(/\/((index|iframe)\.(html|json))?$/, '').concat('/'), url);
}

function readBuiltIndex(folder: string): string {
  const missing = ['index.json', 'iframe.html'].find((name) => !isFile(join(folder, name)));
  if (missing) throw new InputError(`There is no ${missing} in ${folder}. ${WHAT_TO_GIVE}`);
  return new TextDecoder().decode(readFileSync(join(folder, 'index.json')));
}

function entriesIn(text: string, name: string): z.infer<typeof indexSchema>['entries'][string][] {
  try {
    return Object.values(indexSchema.parse(JSON.parse(text)).entries);
  } catch {
    throw new InputError(`The index.json at ${name} is not that of Storybook 7 or later. ${WHAT_TO_GIVE}`);
  }
}
