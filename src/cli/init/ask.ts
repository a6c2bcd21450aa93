import { confirm, intro, isCancel, select, text } from '@clack/prompts';
import { listSystems } from '../../design/systems/library.js';
import { plain } from '../../report/text.js';
import { type Choices, isUrl } from './code.js';
import type { Facts } from './detect.js';

class Cancelled extends Error {}

interface Questions {
  facts: Facts;
  /** The choices that were given as flags. */
  given: Partial<Choices>;
  suggested: Choices;
  /** Packages and browser that are not installed. */
  missing: string[];
  /** Returns a page in its usual form, or throws. */
  readPage(typed: string): string;
}

/** Asks for each choice that was not given as a flag. Undefined if the user cancels. */
export async function askChoices({
  facts,
  given,
  suggested,
  missing,
  readPage,
}: Questions): Promise<Choices | undefined> {
  const choices = { ...suggested };
  const { config, root } = facts;
  intro('design-gate init');
  try {
    if (!given.page && !config?.hasBaseUrl) {
      const validate = (typed = ''): string | undefined => {
        try {
          return void readPage(typed);
        } catch (error) {
          return plain((error as Error).message);
        }
      };
      const message = 'Which page should the first test check? A URL or an HTML file.';
      choices.page = readPage(await answer(text({ message, initialValue: suggested.page, validate })));
    }
    if (!given.server && choices.page && isUrl(choices.page) && !config?.hasServer && !config?.isGated) {
      const message = 'Which command serves it? Leave this empty if you start the server yourself.';
      choices.server = (await answer(text({ message, initialValue: suggested.server }))).trim() || undefined;
    }
    if (!given.design) {
      const systems = (await listSystems(root)).filter(({ from }) => from !== 'getdesign');
      const options = systems.map(({ name }) => ({ value: name, label: plain(name) }));
      const message = 'There is no DESIGN.md yet. Which design system should it start from?';
      choices.design = await answer(select({ message, options, initialValue: suggested.design, maxItems: 10 }));
    }
    if (!given.implementer && !config?.isGated) {
      const message = 'When a test fails, should wrong values in your CSS be replaced with tokens?';
      if (await answer(confirm({ message, initialValue: false }))) {
        choices.implementer = 'tokens';
        const question = { message: 'Which files may be changed?', initialValue: 'src/**', defaultValue: 'src/**' };
        choices.editable ??= [await answer(text(question))];
      }
    }
    if (given.workflow === undefined) choices.workflow = await answer(confirm({ message: 'Add a GitHub workflow?' }));
    if (given.install === undefined && missing.length > 0)
      choices.install = await answer(confirm({ message: `Install ${missing.join(' and ')}?` }));
    return choices;
  } catch (error) {
    if (error instanceof Cancelled) return undefined;
    throw error;
  }
}

async function answer<Value>(question: Promise<Value>): Promise<Exclude<Value, symbol>> {
  const value = await question;
  if (isCancel(value)) throw new Cancelled();
  return value as Exclude<Value, symbol>;
}
