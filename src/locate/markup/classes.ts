import type { ElementFacts } from './facts.js';
import { byContext, type Mention, narrow, type Template, tagAround } from './templates.js';

/** A stretch of class names between quotes or template expressions. Brackets may hold quotes of their own. */
const CLASS_LIST = /(?:-\[[^\s\]]*\]|[^"'`{}])+/g;
const LONGEST_LIST = 2000;

interface ClassMention extends Mention {
  /** The classes that stand in the same string. */
  list: string[];
  /** Whether that string is the whole class attribute of an HTML element. */
  isWhole: boolean;
  tag?: string;
}

export function mentionsOfClass(name: string, templates: Template[]): ClassMention[] {
  return templates
    .filter(({ text }) => text.includes(name))
    .flatMap((template) =>
      [...template.text.matchAll(CLASS_LIST)].flatMap(({ 0: stretch, index }): ClassMention[] => {
        if (stretch.length > LONGEST_LIST || !stretch.includes(name)) return [];
        const words = [...stretch.replace(/\$$/, '').matchAll(/\S+/g)];
        const word = words.find(([one]) => one === name);
        const [before = '', after = ''] = [template.text[index - 1], template.text[index + stretch.length]];
        if (!word || !/["'`]|\}\{/.test(before + after)) return [];
        const mention = { template, offset: index + word.index };
        const isAttribute = /\sclass(Name)?=["']$/.test(template.text.slice(Math.max(0, index - 12), index));
        const tag = tagAround(mention);
        const isWhole = isAttribute && before === after && tag !== undefined;
        return [{ ...mention, list: words.map(([one]) => one), isWhole, tag }];
      }),
    );
}

/** The mentions that could have given the element its class. More than one means that it can't be told. */
export function mentionsFor(all: ClassMention[], facts: ElementFacts): ClassMention[] {
  const classes = new Set(facts.classes);
  const shared = ({ list }: ClassMention): number => new Set(list.filter((name) => classes.has(name))).size;
  // tailwind-merge drops the classes that a caller overrides.
  const fits = (one: ClassMention): boolean => shared(one) >= new Set(one.list).size * (one.isWhole ? 1 : 0.75);
  const possible = all.filter((one) => (one.tag ?? facts.tag) === facts.tag && fits(one));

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
