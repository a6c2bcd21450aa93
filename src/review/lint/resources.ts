import { plain } from '../../report/text.js';
import type { ReviewFinding } from '../finding.js';
import { type Attribute, attributeOf, type Tag } from './markup.js';
import { isScriptUrl } from './scripts.js';
import type { Written } from './styles.js';
import { wordsOf } from './words.js';

/** A `<link>` that says only such things fetches nothing. */
const INERT_LINK = /^(alternate|author|canonical|help|license|me|next|prev|privacy-policy|terms-of-service)$/;
const TAKES_URL_STRING = /^(url|src|image|(-webkit-)?image-set)$/;
const FRAMES = /^(iframe|frame|object|embed)$/;

/** Something that the browser would load. */
interface Resource {
  url: string;
  kind: 'font' | 'stylesheet' | 'connection' | 'document' | 'other';
  /** How the artifact names it, such as `<img src>`. */
  where: string;
  line: number;
}

export function resourcesOf(tags: Tag[], styles: Written[]): Resource[] {
  const inMarkup = tags.flatMap((tag) =>
    tag.attributes.flatMap((attribute) =>
      urlsIn(tag, attribute).map((url): Resource => {
        return { url, kind: kindOf(tag), where: `<${tag.name} ${attribute.name}>`, line: attribute.line };
      }),
    ),
  );
  return [...inMarkup, ...styles.flatMap(resourcesIn)]
    .map((resource) => ({ ...resource, url: resource.url.trim() }))
    .filter(({ url }) => !/^(#|$|about:blank$)/i.test(url));
}

export function outsideResources(resources: Resource[], fontHosts: string[]): ReviewFinding[] {
  return resources.flatMap((resource): ReviewFinding | ReviewFinding[] => {
    const { url, kind, line } = resource;
    const isInline = /^(data:|about:srcdoc$)/i.test(url);
    if (isInline ? kind !== 'document' && kind !== 'stylesheet' : isFromFontHost(resource, fontHosts)) return [];
    const where = plain(resource.where, 60);
    const message = isInline
      ? `${where} holds a ${kind} of its own, which the lint can't vouch for. Write it into the page.`
      : `${where} reaches outside the file, for ${plain(url, 100)}. ${adviceFor(resource)}`;
    const id = `resource/${isInline ? `embedded-${kind}` : plain(url, 100)}`;
    return { id, severity: 'high', source: 'lint', message, line };
  });
}

export function isFromFontHost({ url, kind }: Resource, fontHosts: string[]): boolean {
  return kind !== 'document' && kind !== 'other' && fontHosts.includes(hostOf(url));
}

/** Empty for a path, which would be a file beside the artifact. */
export function hostOf(url: string): string {
  const absolute = url.replace(/^\/\//, 'https://');
  return /^https?:/i.test(absolute) && URL.canParse(absolute) ? new URL(absolute).host : '';
}

function adviceFor({ url, kind }: Resource): string {
  const orDeclare = hostOf(url) ? ', or declare its host as a font host' : '';
  if (kind === 'stylesheet') return `Put its rules in a <style>${orDeclare}.`;
  if (kind === 'font') return `Embed it as a data: URL${orDeclare}.`;
  return kind === 'other' ? 'Embed it as SVG or a data: URL, or remove it.' : 'Remove it.';
}

function urlsIn(tag: Tag, attribute: Attribute): string[] {
  const { name, value } = attribute;
  if (tag.name === 'script' || isScriptUrl(attribute)) return [];
  if (name === 'src' || name === 'poster' || name === 'background') return [value];
  if (name === 'data') return tag.name === 'object' ? [value] : [];
  if (name === 'srcdoc') return tag.name === 'iframe' ? ['about:srcdoc'] : [];
  // A candidate's URL ends at white space, so the commas of a data: URL are part of it.
  if (name === 'srcset' || name === 'imagesrcset')
    return [...value.matchAll(/([^\s,]\S*)(?:(?<=,)|[^,]*)/g)].map(([, url = '']) => url.replace(/,$/, ''));
  if (name === 'content' && tag.name === 'meta' && /^refresh$/i.test(attributeOf(tag, 'http-equiv')))
    return [value.replace(/^[\d.\s]*[;,]?\s*(url\s*=\s*)?['"]?|['"]$/gi, '')];
  if (name !== 'href') return [];
  if (tag.name === 'link') return relationsOf(tag).every((relation) => INERT_LINK.test(relation)) ? [] : [value];
  return tag.name === 'base' || (tag.isSvg && tag.name !== 'a') ? [value] : [];
}

function kindOf(tag: Tag): Resource['kind'] {
  if (FRAMES.test(tag.name) || tag.name === 'meta' || tag.name === 'base') return 'document';
  const says = tag.name === 'link' ? [...relationsOf(tag), attributeOf(tag, 'as').toLowerCase()] : [];
  if (says.includes('stylesheet') || says.includes('style')) return 'stylesheet';
  if (says.includes('preconnect') || says.includes('dns-prefetch')) return 'connection';
  return says.includes('font') ? 'font' : 'other';
}

function relationsOf(tag: Tag): string[] {
  return attributeOf(tag, 'rel').toLowerCase().match(/\S+/g) ?? [];
}

function resourcesIn({ property, value, line, isInFontFace }: Written): Resource[] {
  const isImport = property === '@import';
  const kind = isImport ? 'stylesheet' : isInFontFace ? 'font' : 'other';
  const where = isInFontFace ? '@font-face' : property;
  return wordsOf(value)
    .filter(
      ({ type, within }) =>
        type === 'url' || (type === 'string' && (within ? TAKES_URL_STRING.test(within.text) : isImport)),
    )
    .map(({ text }) => ({ url: text, kind, where, line }));
}
