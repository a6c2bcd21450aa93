import { outlineOf, type Template } from '../../../../locate/markup/templates.js';
import { parseUtility, utilitySets } from '../../../../locate/utilities.js';
import { groupBy } from '../../../../model/collections.js';
import { sourceOfComponent, statementBefore } from '../scripts/statements.js';
import type { Aim, EditSite } from '../site.js';
import { applySplices, type Splice } from '../words.js';

const BASE_OF_VARIANTS = /([\w$]+)\s*=\s*(cva\(\s*|tv\(\{\s*base:\s*)\[?(\s*(["'`])[^"`]*\4\s*,)*\s*["'`]$/;

/** What a class's place among components adds to its site. */
export function inComponents(template: Template, offset: number, templates: () => Template[]): Partial<EditSite> {
  const phrase = outlineOf(template).phrases.find(
    (one) => one.offset <= offset && offset < one.offset + one.text.length,
  );
  if (!phrase) return {};
  const { text } = template;
  const words = [...phrase.text.matchAll(/\S+/g)].map(({ 0: name, index }) => ({ name, start: phrase.offset + index }));
  const utility = parseUtility(words.find(({ start }) => start === offset)?.name ?? '');
  const component = phrase.tag?.name.match(/^[A-Z]\w*$/)?.[0];
  const variants = statementBefore(text, phrase.offset).match(BASE_OF_VARIANTS)?.[1];
  const list = { start: phrase.offset, end: phrase.offset + phrase.text.length };
  const setsOne = (name: string, aims: Aim[]): boolean => aims.some(({ property }) => utilitySets(name, property));
  return {
    isOnComponent: component !== undefined,
    whyShared(role) {
      const isAboutAll = variants?.toLowerCase().startsWith(role.replaceAll('-', '').toLowerCase());
      return variants && !isAboutAll ? `is among the base classes of ${variants}, which every variant has` : undefined;
    },
    // tailwind-merge drops the class that it overrides, so the page can't show that one.
    hidesOwnValue(aims) {
      const own = (component && sourceOfComponent(component, templates())?.split(/[\s"'`]+/)) || [];
      return own.some(
        (name) => parseUtility(name).variants === utility.variants && setsOne(name, aims) && !name.includes('['),
      );
    },
    // What it is on hover goes with what it is at rest.
    remove: (aims) =>
      words
        .filter(
          ({ name, start }) =>
            start === offset || (utility.variants === '' && /^(hover|active):[^:]+$/.test(name) && setsOne(name, aims)),
        )
        .map(({ name, start }) => ({ start, end: start + name.length, text: '', list })),
  };
}

/** Makes one edit of those to a list that loses a class, so that no stray space or empty attribute is left. */
export function tidyLists(text: string, splices: Splice[]): Splice[] {
  const lists = [
    ...groupBy(
      splices.flatMap(({ list }) => list ?? []),
      ({ start }) => start,
    ).values(),
  ].map(([list]) => list);
  const isIn = (list: Pick<Splice, 'start' | 'end'>, { start, end }: Splice): boolean =>
    list.start <= start && end <= list.end;
  const tidied = lists.map((list): Splice => {
    // A removal comes first, and so beats a new value for the same class.
    const own = splices.filter((one) => isIn(list, one)).sort((a, b) => a.text.length - b.text.length);
    const moved = own.map((one) => ({ ...one, start: one.start - list.start, end: one.end - list.start }));
    const old = text.slice(list.start, list.end);
    const classes = applySplices(old, moved)
      .trim()
      .replace(/(?<=\S) {2,}/g, ' ');
    const opening = text.slice(Math.max(0, list.start - 100), list.start).match(/\s+class(Name)?=["']$/)?.[0];
    if (classes === '' && opening) return { start: list.start - opening.length, end: list.end + 1, text: '' };
    return { ...list, text: `${old.match(/^\s*/)?.[0]}${classes}${old.match(/\s*$/)?.[0]}` };
  });
  return [...tidied, ...splices.filter((one) => !lists.some((list) => isIn(list, one)))];
}
