import type { Environment } from '../../model/capture.js';
import { allRoots, DEV_OVERLAYS } from './tree.js';

export function readEnvironment(): Environment {
  const { fontSize, colorScheme } = getComputedStyle(document.documentElement);
  const schemes = `${colorScheme} ${document.querySelector('meta[name="color-scheme"]')?.getAttribute('content')}`;
  const isDark = /dark/.test(schemes) && (!/light/.test(schemes) || matchMedia('(prefers-color-scheme: dark)').matches);
  return {
    rootFontSize: Number.parseFloat(fontSize),
    blankColor: isDark ? '#121212' : '#ffffff',
    prefersReducedMotion: matchMedia('(prefers-reduced-motion: reduce)').matches,
    canHover: matchMedia('(hover: hover)').matches,
  };
}

export function readVariables(names: string[]): Record<string, string> {
  const style = getComputedStyle(document.body ?? document.documentElement);
  return Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(name).trim()]).filter(([, value]) => value),
  );
}

/** The `@font-face` rules that the page needed and could not load. */
export function failedFaces(): { family: string; weight: string; style: string }[] {
  const faces: FontFace[] = [];
  document.fonts.forEach((face) => void faces.push(face));
  return faces
    .filter(({ status }) => status === 'error')
    .map(({ family, weight, style }) => ({ family, weight, style }));
}

export function declaredFamilies(): string[] {
  const families = new Set<string>();
  document.fonts.forEach((face) => void families.add(face.family.replaceAll('"', '')));
  return [...families];
}

/** A family is absent if text in it measures the same as in each of two different fallbacks. */
export function absentFamilies(families: string[]): string[] {
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  if (!context) return [];
  const measure = (stack: string): number => {
    context.font = `72px ${stack}`;
    return context.measureText('mmwwiil10').width;
  };
  const loaded = new Set<string>();
  document.fonts.forEach((face) => void (face.status === 'loaded' && loaded.add(face.family.replaceAll('"', ''))));
  return families.filter(
    (family) =>
      !loaded.has(family) &&
      ['monospace', 'serif'].every(
        (fallback) => measure(`${JSON.stringify(family)}, ${fallback}`) === measure(fallback),
      ),
  );
}

/** The text of the stylesheets that scripts may read, for browsers without the DevTools protocol. */
export function readableStylesheets(): string[] {
  const textsOf = (sheet: CSSStyleSheet | null): string[] => {
    try {
      const rules = [...(sheet?.cssRules ?? [])];
      const imported = rules.flatMap((rule) => (rule instanceof CSSImportRule ? textsOf(rule.styleSheet) : []));
      return [...imported, rules.map((rule) => rule.cssText).join('\n')];
    } catch {
      return [];
    }
  };
  return allRoots().flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(textsOf));
}

/** The browser lists these among the page's own stylesheets. */
export function stylesOfOverlays(): string[] {
  return [...document.querySelectorAll(DEV_OVERLAYS)]
    .flatMap((overlay) => [...(overlay.shadowRoot ?? overlay).querySelectorAll('style')])
    .map(({ textContent }) => textContent ?? '');
}

/** The addresses of the stylesheets that the page asks for. `isEmpty` is undefined where its rules may not be read. */
export function wantedStylesheets(): { url: string; isEmpty?: boolean }[] {
  const rulesOf = (sheet: CSSStyleSheet | null): CSSRule[] | undefined => {
    try {
      return [...(sheet?.cssRules ?? [])];
    } catch {
      return undefined;
    }
  };
  const describe = (url: string, media: string, sheet: CSSStyleSheet | null): { url: string; isEmpty?: boolean }[] => {
    const rules = rulesOf(sheet);
    return matchMedia(media).matches ? [{ url, isEmpty: rules && rules.length === 0 }, ...importsOf(sheet)] : [];
  };
  const importsOf = (sheet: CSSStyleSheet | null): { url: string; isEmpty?: boolean }[] =>
    (rulesOf(sheet) ?? [])
      .filter((rule) => rule instanceof CSSImportRule)
      .filter(({ href }) => URL.canParse(href, sheet?.href ?? document.baseURI))
      .flatMap(({ href, media, styleSheet }) =>
        describe(new URL(href, sheet?.href ?? document.baseURI).href, media.mediaText, styleSheet),
      );
  const links = document.querySelectorAll<HTMLLinkElement>(
    'link[rel~=stylesheet i][href]:not([rel~=alternate i], [disabled])',
  );
  return [
    // One without a sheet is still on its way.
    ...[...links].flatMap(({ href, media, sheet }) => (sheet ? describe(href, media, sheet) : [])),
    ...[...document.querySelectorAll('style')].flatMap(({ sheet }) => importsOf(sheet)),
  ];
}

/** The longhands of each shorthand that this browser knows, as JSON. */
export function shorthands(): string {
  const { style } = document.createElement('div');
  const table: Record<string, string[]> = {};
  for (const key in style) {
    const name = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`).replace(/^webkit/, '-webkit');
    style.cssText = `${name}: initial`;
    if (style.length > 0 && style[0] !== name) table[name] = [...style];
  }
  return JSON.stringify(table);
}

const WORDS_OF_FAILURE = /error|exception|wrong|sorry|oops|fail|crash|n.?t (be )?load|loading|reload|retry|try again/i;

export function speaksOfFailure(): boolean {
  // biome-ignore lint/performance/useDomNodeTextContent: The text of scripts and hidden elements must not count.
  return WORDS_OF_FAILURE.test(document.body?.innerText ?? '');
}
