import { Parser } from 'htmlparser2';
import { COMPUTED, type Outline, type Phrase, type StyleEntry, type Surroundings, type Tag } from './outline.js';
import { blankFor, entriesInCss } from './read-css.js';
import { readScript } from './read-script.js';

/** A stretch of class names between quotes or template expressions. Brackets may hold quotes of their own. */
const CLASS_LIST = /(?:-\[[^\s\]]*\]|[^"'`{}])+/g;
/** The code of Svelte, Astro, ERB, PHP and their like, whose quotes and angle brackets would end a tag. */
const TEMPLATE_CODE = /\{(?:[^{}\n<]|\{[^{}]*\})*\}|\{\{[^{}]*\}\}|<[%?].*?[%?]>/gs;
const SCRIPTS = /(?<=<script\b[^>]*>).*?(?=<\/script>)|(?<=^---\r?\n).*?(?=\n---)/gs;

interface Attribute {
  name: string;
  /** Where its value starts, inside any quotes. */
  start: number;
  end: number;
  isQuoted: boolean;
}

interface Opening extends Tag {
  end: number;
  values: Attribute[];
}

/** HTML, or a template language that looks like it. `text` starts at `at` in its file. */
export function readHtml(text: string, at = 0): Outline {
  const padded = ' '.repeat(at) + text;
  const blanked = padded.replace(TEMPLATE_CODE, (code) => blankFor(code.length));
  const tags = openingsIn(blanked);
  const scripts = [...text.matchAll(SCRIPTS)].map(({ 0: script, index }) => readScript(script, '.ts', at + index));
  const entries = tags.flatMap((tag) => tag.values.flatMap((value) => entriesOf(value, tag, padded, blanked)));
  return { tags, phrases: phrasesIn(padded, tags), entries: [...entries, ...scripts.flatMap((one) => one.entries)] };
}

function openingsIn(html: string): Opening[] {
  const tags: Opening[] = [];
  let values: Attribute[] = [];
  let withoutText: Opening[] = [];
  const parser: Parser = new Parser(
    {
      onattribute(name, value, quote) {
        const end = parser.endIndex;
        if (quote !== undefined) values.push({ name, start: end - value.length, end, isQuoted: quote !== null });
      },
      onopentag(name, attributes) {
        const tag = {
          name,
          offset: parser.startIndex + 1,
          end: parser.endIndex,
          attributes: Object.keys(attributes),
          text: '',
          values,
        };
        tags.push(tag);
        withoutText.push(tag);
        values = [];
      },
      ontext(text) {
        if (!text.trim()) return;
        for (const tag of withoutText)
          tag.text = text
            .replace(/\$_+.*/s, '')
            .replace(/\s+/g, ' ')
            .trim();
        withoutText = [];
      },
    },
    { lowerCaseTags: false, lowerCaseAttributeNames: false, decodeEntities: false, recognizeSelfClosing: true },
  );
  parser.end(html);
  return tags;
}

/** No one parser knows the expressions of every template language, so all that stands in quotes counts. */
function phrasesIn(text: string, tags: Opening[]): Phrase[] {
  let next = 0;
  return [...text.matchAll(CLASS_LIST)].flatMap(({ 0: stretch, index }): Phrase[] => {
    const end = index + stretch.length;
    if (!/["'`]|\}\{/.test(`${text[index - 1]}${text[end]}`)) return [];
    while ((tags[next]?.end ?? Number.POSITIVE_INFINITY) < index) next++;
    const tag = (tags[next]?.offset ?? index) < index ? tags[next] : undefined;
    const isClassAttribute =
      tag?.values.some((one) => /^class(Name)?$/.test(one.name) && one.start === index && one.end === end) ?? false;
    return [{ offset: index, text: stretch.replace(/\$$/, ''), tag, isClassAttribute }];
  });
}

function entriesOf({ name, start, end, isQuoted }: Attribute, tag: Tag, text: string, blanked: string): StyleEntry[] {
  const around: Surroundings = { holder: 'style', tag, path: [] };
  const value = text.slice(start, end);
  // Vue's `:style="{…}"`, and Astro's `style={{…}}`.
  if (/^(v-bind)?:style$/.test(name)) return readScript(`(${value})`, '.ts', start - 1, around).entries;
  if (name === 'style' && !isQuoted) return readScript(`(${value.slice(1, -1)})`, '.ts', start, around).entries;
  if (name === 'style') return entriesInCss(blanked.slice(start, end), start, around);
  // Svelte's `style:color="red"` is a declaration. Any other attribute may be a component's prop.
  const key = name.replace(/^style:/, '');
  const written = { key, offset: start, start, end, value: blanked.slice(start, end).replace(/\$_+/g, COMPUTED) };
  return [{ ...around, ...written, holder: key === name ? 'prop' : 'style', form: 'text', siblings: [key] }];
}
