import type { ElementFacts } from './facts.js';
import { htmlTagOf } from './outline.js';
import { byContext, type Mention, narrow, outlineOf, type Template } from './templates.js';

const LONGEST_LIST = 2000;

interface ClassMention extends Mention {
  /** The classes that stand in the same string. */
  list: string[];
  /** Whether that string is the whole class attribute of an HTML element. */
  isWhole: boolean;
}

export function mentionsOfClass(name: string, templates: Template[]): ClassMention[] {
  return templates
    .filter(({ text }) => text.includes(name))
    .flatMap((template) =>
      outlineOf(template).phrases.flatMap(({ text, offset, tag, isClassAttribute }): ClassMention[] => {
        const words = text.length <= LONGEST_LIST && text.includes(name) ? [...text.matchAll(/\S+/g)] : [];
        const word = words.find(([one]) => one === name);
        const isWhole = isClassAttribute && htmlTagOf({ tag }) !== undefined;
        return word ? [{ template, offset: offset + word.index, tag, list: words.map(([one]) => one), isWhole }] : [];
      }),
    );
}

/** The mentions that could have given the element its class. Several are a tie. */
export function mentionsFor(all: ClassMention[], facts: ElementFacts): ClassMention[] {
  const classes = new Set(facts.classes);
  const shared = ({ list }: ClassMention): number => new Set(list.filter((name) => classes.has(name))).size;
  // tailwind-merge drops the classes that a caller overrides.
  const fits = (one: ClassMention): boolean => shared(one) >= new Set(one.list).size * (one.isWhole ? 1 : 0.75);
  const possible = all.filter((one) => (htmlTagOf(one) ?? facts.tag) === facts.tag && fits(one));

  const exact = possible.filter((one) => shared(one) === classes.size && new Set(one.list).size === classes.size);
  if (exact.length > 0) return byContext(exact, facts);

  const isMostOfIt = (count: number): boolean => count > classes.size / 2;
  const inFile = ({ template }: ClassMention): number =>
    facts.classes.filter((name) => template.text.includes(name)).length;
  const parts = byContext(
    narrow(possible, (one) => !one.isWhole || isMostOfIt(shared(one))),
    facts,
  );
  const [only] = parts;
  // A whole attribute with a small part of the element's classes is that of another element.
  if (parts.length === 1 && only?.isWhole && !isMostOfIt(shared(only))) return [];
  return narrow(
    parts,
    (one) => isMostOfIt(shared(one)),
    (one) => inFile(one) === classes.size,
  );
}
