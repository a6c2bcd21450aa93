import { plain } from '../../report/text.js';
import type { ReviewFinding } from '../finding.js';
import type { Attribute, Tag } from './markup.js';

const NAVIGATES = /^(href|src|action|formaction|data|from|to|values)$/;

export function scripts(tags: Tag[]): ReviewFinding[] {
  return tags.flatMap((tag) => [
    ...(tag.name === 'script' ? [script('element', '<script>', tag.line)] : []),
    ...tag.attributes.flatMap((attribute) => {
      const { name, line } = attribute;
      const where = plain(`${name} on <${tag.name}>`, 80);
      if (/^on[a-z]{3,}$/.test(name)) return script(plain(name, 40), where, line);
      return isScriptUrl(attribute) ? script('url', `The javascript: URL in ${where}`, line) : [];
    }),
  ]);
}

/** A browser ignores tabs and line breaks in a URL, and spaces before it. */
export function isScriptUrl({ name, value }: Pick<Attribute, 'name' | 'value'>): boolean {
  if (!NAVIGATES.test(name)) return false;
  const urls = name === 'values' ? value.split(';') : [value];
  return urls.some((url) => URL.canParse(url) && new URL(url).protocol === 'javascript:');
}

function script(kind: string, what: string, line: number): ReviewFinding {
  const message = `${what} is a script. Remove it: the artifact must work with HTML and CSS alone.`;
  return { id: `script/${kind}`, severity: 'high', source: 'lint', message, line };
}
