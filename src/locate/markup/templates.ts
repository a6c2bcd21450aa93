import { locationIn } from '../lines.js';
import { type Place, undecided } from '../place.js';
import type { ProjectFiles } from '../project-files.js';
import type { ElementFacts } from './facts.js';

const EXTENSIONS = 'jsx,tsx,js,ts,mjs,vue,svelte,astro,html,htm,mdx,erb,php,twig,njk,liquid,hbs,ejs,heex,cshtml,templ';
const NOT_MARKUP =
  /\{\/\*[\s\S]*?\*\/\}|<!--[\s\S]*?-->|^[ \t]*\/\/.*|^[ \t]*\/\*[\s\S]*?\*\/|<style[\s>][\s\S]*?<\/style>/gm;
/** How far from a place its tag and its text are looked for. */
const REACH = 600;

/** A file that may hold markup, with its comments and `<style>` blocks blanked out. */
export interface Template {
  file: string;
  text: string;
}

export interface Mention {
  template: Template;
  offset: number;
}

export function readTemplates(files: ProjectFiles): Template[] {
  return files.sources(EXTENSIONS).map((file) => ({
    file,
    text: (files.read(file) ?? '').replace(NOT_MARKUP, (comment) => comment.replace(/[^\n]/g, ' ')),
  }));
}

/** The HTML element in whose opening tag the mention stands. Undefined for a component, and outside any tag. */
export function tagAround({ template, offset }: Mention): string | undefined {
  const before = template.text.slice(Math.max(0, offset - REACH), offset);
  return before.replace(/=>|\[[^\s\]]*\]/g, '').match(/<([a-z][a-z\d]*)\s[^<>]*$/)?.[1];
}

/** Narrows by each test in turn, skipping one that would leave nothing. */
export function narrow<Item>(items: Item[], ...tests: ((item: Item) => boolean)[]): Item[] {
  return tests.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), items);
}

/** Tells twins apart by the element's text, and by whether the classes of its ancestors are in the same file. */
export function byContext<Item extends Mention>(mentions: Item[], { text, around }: ElementFacts): Item[] {
  const isBeforeText = ({ template, offset }: Mention): boolean => {
    const after = template.text.slice(offset, offset + REACH).replace(/=>|\[[^\s\]]*\]/g, '');
    const first = after.replace(/^[^>]*>(\s*<[^>]*>)*/, '').replace(/\s+/g, ' ');
    return text !== '' && first.trimStart().startsWith(text);
  };
  const withText = narrow(mentions, isBeforeText);
  if (withText.length === 1) return withText;
  // A component that is used in another file shares no ancestor with it, so only the parent speaks for a file.
  const [parent] = around;
  const isBesideParent = ({ template }: Mention): boolean =>
    parent?.includes(' ') === true && template.text.includes(`"${parent}"`);
  return narrow(withText, isBesideParent);
}

/** The tags with no class that this element's text follows. */
export function bareTags({ tag, text }: ElementFacts, templates: Template[]): Mention[] {
  if (text === '') return [];
  const quote = (word: string): string => word.replace(/[^\p{L}\p{N}]/gu, '.');
  const pattern = `(?<=<)${quote(tag)}(?:\\s(?:(?!class)[^<>])*)?>\\s*${text.split(' ').map(quote).join('\\s+')}`;
  return templates.flatMap((template) =>
    Array.from(template.text.matchAll(new RegExp(pattern, 'gu')), ({ index }) => ({ template, offset: index })),
  );
}

export function placeAmong(mentions: Mention[], what: string): Place | undefined {
  const places = mentions.map(({ template, offset }) => locationIn(template, offset));
  if (places.length > 1) return undecided(places, what);
  return places[0] && { source: places[0], note: what };
}
