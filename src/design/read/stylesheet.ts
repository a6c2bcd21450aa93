import { type AtRule, type Container, CssSyntaxError, type Declaration, parse, type Rule } from 'postcss';
import { InputError } from '../../model/errors.js';
import type { Location } from '../../model/location.js';
import { GUESSED } from '../export/marks.js';
import type { Origin, Reading, Statement } from '../statement.js';

const GLOBAL =
  /^(?::where\(|:is\()?(?::root|:host|html|body|#(?:root|app)$|\*|\[data-[\w-]*(?:theme|mode|scheme)|\.(?:theme-)?(?:dark|light)\b|\.theme-)/;
const SELECTED_SCHEME = /(?:[.="']|theme-)(dark|light)(?![a-z])(?!-(?!mode|theme))/;
const LISTS_ROOT = /(?:^|,)\s*(?::root|html)\s*(?:,|$)/;
const NAMED_THEME = /\[data-theme=["']?([\p{L}\d-]+)|\.theme-([\w-]+)/u;

/** The custom properties that a stylesheet sets for the whole page, or for one of its themes. */
export function readStylesheet(css: string, file: string): Reading {
  try {
    const variables = declarations(css, 'token-file', { file, line: 1 }).filter(({ label }) => label.startsWith('--'));
    const statements = variables.filter(({ path }) => path.length === 0);
    const local = statements.length === 0 ? variables[0] : undefined;
    if (!local) return { statements, warnings: [] };
    const message = `Custom properties on "${local.path.join(' ')}" are not read. Set them on :root.`;
    return { statements, warnings: [{ message, source: local.source }] };
  } catch (error) {
    if (error instanceof CssSyntaxError) throw new InputError(`${file}:${error.line}: invalid CSS (${error.reason}).`);
    throw error;
  }
}

/** Every declaration of a CSS sample, under its selector. Undefined if it doesn't parse. */
export function readRules(css: string, start: Location): Statement[] | undefined {
  try {
    return declarations(css, 'code', start);
  } catch {
    return undefined;
  }
}

function declarations(css: string, origin: Origin, start: Location): Statement[] {
  const statements: Statement[] = [];
  const visit = (container: Container, scopes: string[]): void => {
    container.nodes?.forEach((node, index, siblings) => {
      if (node.type === 'rule' || node.type === 'atrule') {
        if (scopes.length < 10 && !/^@keyframes/.test(scopeOf(node))) visit(node, [...scopes, scopeOf(node)]);
      } else if (node.type === 'decl') {
        const next = siblings[index + 1];
        const note =
          next?.type === 'comment' && next.source?.start?.line === node.source?.end?.line ? next.text : undefined;
        const source = { ...start, line: start.line + (node.source?.start?.line ?? 1) - 1 };
        statements.push({
          ...placeOf(node, scopes),
          note,
          query: scopes.findLast((scope) => scope.startsWith('@media')),
          origin,
          source,
          ...(note === GUESSED && { mark: 'guessed' }),
        });
      }
    });
  };
  // Without `map: false`, postcss would open whatever file a sourceMappingURL comment names.
  visit(parse(css, { map: false }), []);
  return statements.filter(({ label, text }) => !label.includes('*') && !/^(initial|inherit|unset)$/.test(text));
}

function scopeOf(node: Rule | AtRule): string {
  return (node.type === 'rule' ? node.selector : `@${node.name} ${node.params}`).slice(0, 200);
}

function placeOf({ prop, value }: Declaration, scopes: string[]): Pick<Statement, 'path' | 'label' | 'text' | 'theme'> {
  const isVariable = /^(--|\$)/.test(prop);
  const selectors = scopes.filter((scope) => !scope.startsWith('@'));
  // What `:root, .light` sets holds in the dark theme too, unless that sets it again.
  const scope = scopes
    .filter((one) => !(LISTS_ROOT.test(one) && SELECTED_SCHEME.test(one)))
    .join(' ')
    .replace(/:not\([^)]*\)/g, '');
  // A selector that names a theme outranks the media query around it.
  const scheme = SELECTED_SCHEME.exec(scope) ?? /prefers-color-scheme:\s*(dark|light)/.exec(scope);
  const named = NAMED_THEME.exec(scope);
  return {
    path: selectors.filter((selector) => !(isVariable && GLOBAL.test(selector))),
    label: prop.replace(/^\$/, '--').slice(0, 120),
    text: value.replace(/\s+/g, ' ').trim().slice(0, 3000),
    theme: scheme?.[1] ?? named?.[1] ?? named?.[2],
  };
}
