import { memoizeWeakly } from '../../model/collections.js';
import { unhosted } from '../../model/hosted.js';
import { locationIn } from '../lines.js';
import type { Lookup } from '../locators.js';
import { type Place, undecided } from '../place.js';
import type { ProjectFiles } from '../project-files.js';
import type { ElementFacts } from './facts.js';
import type { Outline, Tag } from './outline.js';
import { readHtml } from './read-html.js';
import { readScript } from './read-script.js';

const EXTENSIONS = 'jsx,tsx,js,ts,mjs,vue,svelte,astro,html,htm,mdx,erb,php,twig,njk,liquid,hbs,ejs,heex,cshtml,templ';
const SCRIPT = /\.m?[jt]sx?$/;
const NOT_MARKUP =
  /\{\/\*[\s\S]*?\*\/\}|<!--[\s\S]*?-->|^[ \t]*\/\/.*|^[ \t]*\/\*[\s\S]*?\*\/|<style[\s>][\s\S]*?<\/style>/gm;

/** A file that may hold markup. Unless it is a script, its comments and `<style>` blocks are blanked out. */
export interface Template {
  file: string;
  text: string;
}

export interface Mention {
  template: Template;
  offset: number;
  tag?: Tag;
}

/** The templates of the last check, by file. One whose text is the same keeps its outline, and is not parsed again. */
let lastRead = new Map<string, Template>();

export const readTemplates = memoizeWeakly((files: ProjectFiles): Template[] => {
  const templates = files.sources(EXTENSIONS).map((file) => {
    const [now, known] = [templateOf(file, files.read(file) ?? ''), lastRead.get(file)];
    return known?.text === now.text ? known : now;
  });
  lastRead = new Map(templates.map((template) => [template.file, template]));
  return templates;
});

/** The templates that may have drawn the page. A file outside the project has none. */
export function templatesFor({ session, files }: Lookup): Template[] {
  const pageUrl = unhosted(session.remote.frame.url());
  const mayBeOurs = pageUrl.startsWith('http') || files.servedAt(pageUrl, () => true) !== undefined;
  return mayBeOurs ? readTemplates(files) : [];
}

export function templateOf(file: string, text: string): Template {
  return {
    file,
    text: SCRIPT.test(file) ? text : text.replace(NOT_MARKUP, (comment) => comment.replace(/[^\n]/g, ' ')),
  };
}

/** Parsing is the costly part, so callers first ask the text whether a file can hold what they look for. */
export const outlineOf = memoizeWeakly(({ file, text }: Template): Outline => {
  if (!SCRIPT.test(file)) return readHtml(text);
  const script = readScript(text, file);
  // Lit, Angular and `innerHTML` keep their markup in strings.
  const parts = [
    script,
    ...script.phrases.filter((one) => /\s(class|style)=/.test(one.text)).map((one) => readHtml(one.text, one.offset)),
  ];
  return {
    tags: parts.flatMap(({ tags }) => tags),
    phrases: parts.flatMap(({ phrases }) => phrases).filter((one) => !/\s(class|style)=/.test(one.text)),
    entries: parts.flatMap(({ entries }) => entries),
  };
});

/** Narrows by each test in turn, skipping one that would leave nothing. */
export function narrow<Item>(items: Item[], ...tests: ((item: Item) => boolean)[]): Item[] {
  return tests.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), items);
}

/** Tells twins apart by the element's text, and by whether the classes of its ancestors are in the same file. */
export function byContext<Item extends Mention>(mentions: Item[], facts: ElementFacts): Item[] {
  // Only the parent is compared, since further ancestors are often drawn by a component in another file.
  const [parent] = facts.around;
  const isBesideParent = ({ template }: Mention): boolean =>
    parent?.includes(' ') === true && template.text.includes(`"${parent}"`);
  return narrow(mentions, ({ tag }) => hasTextOf(tag, facts), isBesideParent);
}

/** The tags with no class that have this element's text. */
export function bareTags(facts: ElementFacts, templates: Template[]): Mention[] {
  return templates
    .filter(({ text }) => text.includes(`<${facts.tag}`) && text.includes(facts.text.split(' ')[0] ?? ''))
    .flatMap((template) => outlineOf(template).tags.map((tag) => ({ template, offset: tag.offset, tag })))
    .filter(({ tag }) => tag.name === facts.tag && hasTextOf(tag, facts) && !tag.attributes.join().includes('class'));
}

function hasTextOf(tag: Tag | undefined, { text }: ElementFacts): boolean {
  return text !== '' && tag !== undefined && tag.text.startsWith(text);
}

export function placeAmong(mentions: Mention[], what: string): Place | undefined {
  const places = mentions.map(({ template, offset }) => locationIn(template, offset));
  if (places.length > 1) return undecided(places, what);
  return places[0] && { source: places[0], note: what };
}
