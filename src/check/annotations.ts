import { createHash } from 'node:crypto';
import type { Annotation } from '../annotations/drawbridge.js';
import type { Probe } from '../capture/in-page/probe.js';
import { subtreeOf } from '../criteria/scene/elements.js';
import { ANNOTATION_RULE, type Gap } from '../model/result.js';
import type { Evidence } from './inspect.js';

/** An annotation on a page that has its element. */
export interface Pinned {
  annotation: Annotation;
  gap: Gap;
  /** Changes when the element does, and not when something else merely pushes it aside. */
  digest: string;
  /** The element and all that is in it, by id. Empty for a freely drawn annotation. */
  covers: number[];
}

interface Found {
  id: number;
  count: number;
  label: string;
  look: string;
}

/** Finds each annotation's element. A freely drawn one belongs to the whole page. */
export async function pinAnnotations(annotations: Annotation[], { session, capture }: Evidence): Promise<Pinned[]> {
  const widths = capture.views.map(({ width }) => width);
  // Computed styles are read at the width that the page is at.
  await session.resize(session.ownWidth);
  const pinned: Pinned[] = [];
  for (const annotation of annotations) {
    const { id, comment, selector = 'body', hint } = annotation;
    const found = await session.remote.ask(findElement, selector);
    if (!found) continue;
    const within = capture.views.flatMap(({ elements }) =>
      elements.filter((one) => one.id === found.id).flatMap(subtreeOf),
    );
    const gap: Gap = {
      id: `${ANNOTATION_RULE}/${id}`,
      criterion: 'components',
      rule: ANNOTATION_RULE,
      severity: 'blocker',
      property: '',
      current: annotation.selector ? found.label : 'the page',
      target: comment,
      widths,
      occurrences: [{ selector, count: found.count, ...(hint && { note: hint }) }],
    };
    const hash = createHash('sha256').update(found.look);
    for (const { id: own, style } of within) hash.update(JSON.stringify([style, capture.states?.get(own)]));
    const digest = hash.digest('base64url');
    pinned.push({ annotation, gap, digest, covers: annotation.selector ? within.map((element) => element.id) : [] });
  }
  return pinned;
}

/** Runs in the page. */
function findElement(probe: Probe, selector: string): Found | undefined {
  const MOST_STYLED = 300;
  const FOLLOWS_LAYOUT =
    /^(--|(inline-|block-)size$|width$|height$|margin|inset|top|right|bottom|left|grid-template)|origin$/;
  let matches: Element[] = [];
  try {
    matches = [...document.querySelectorAll(selector)];
  } catch {
    // Drawbridge doesn't escape a class such as `md:flex`.
    const escaped = selector.replace(/(?<=\.)[^\s.>]+?(?=:nth-|[\s.>]|$)/g, (name) => CSS.escape(name));
    if (CSS.supports(`selector(${escaped})`)) matches = [...document.querySelectorAll(escaped)];
  }
  const [element] = matches;
  if (!element) return undefined;
  const styleOf = (one: Element): string => {
    const style = getComputedStyle(one);
    return [...style].flatMap((name) => (FOLLOWS_LAYOUT.test(name) ? [] : style.getPropertyValue(name))).join();
  };
  const around = [...(element.parentElement?.children ?? [])];
  const neighbours = [element.previousElementSibling, element.nextElementSibling].map((one) => one?.localName);
  const styled = [element.parentElement ?? element, ...matches, ...element.querySelectorAll('*')].slice(0, MOST_STYLED);
  // `textContent` joins words across a line break, and `innerText` changes their case.
  const wordsOf = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    const { display } = getComputedStyle(node);
    if (display === 'none' && node !== element) return '';
    const words = [...node.childNodes].map(wordsOf).join('');
    return display === 'inline' && node.localName !== 'br' ? words : ` ${words} `;
  };
  const text = wordsOf(element).replace(/\s+/g, ' ').trim();
  return {
    id: probe.idOf(element),
    count: matches.length,
    label: text ? `"${text.length > 40 ? `${text.slice(0, 39)}…` : text}"` : `<${element.localName}>`,
    look: JSON.stringify([
      matches.map(({ outerHTML }) => outerHTML),
      [around.indexOf(element), around.length, neighbours],
      probe.pointer.unshielded(() => styled.map(styleOf)),
    ]).replaceAll(location.origin, ''),
  };
}
