import type { Attribute } from '../../capture/in-page/attributes.js';
import type { Session } from '../../capture/session.js';
import { memoize } from '../../model/collections.js';
import type { Declaration } from '../cascade.js';
import type { Place } from '../place.js';
import type { ProjectFiles } from '../project-files.js';

/** A declaration in a `style` or presentation attribute, and the element that it was found for. */
interface InAttribute {
  id: number;
  declaration: Declaration;
}

/** Finds attributes in the page's HTML by their text, because browsers keep no line for them. */
export async function attributePlaces(wanted: InAttribute[], session: Session, files: ProjectFiles): Promise<Place[]> {
  if (wanted.length === 0) return [];
  const questions = wanted.map(({ id, declaration: { origin, name, depth } }) => ({
    id,
    depth,
    name: origin === 'style attribute' ? 'style' : name,
  }));
  const url = session.remote.frame.url().replace(/#.*/, '');
  const html = (await session.devtools?.documentText(url)) ?? '';
  const file = files.servedAt(url, (content) => content === html) ?? url;
  const answers = await session.remote.ask(
    (probe, json: string) => probe.attributesOf(json),
    JSON.stringify(questions),
  );
  const attributes: (Attribute | null)[] = JSON.parse(answers);
  const startsOf = memoize((name: string) => memoize((value: string) => findAttribute(name, value, html)));

  return questions.map(({ name }, index) => {
    const attribute = attributes[index];
    const starts = attribute ? startsOf(name)(attribute.value) : [];
    // Twins are told apart by their order, provided that no script has added any.
    const start =
      starts.length === attribute?.twins ? starts[attribute.index] : starts.length === 1 ? starts[0] : undefined;
    if (!start) return { note: `set by a ${name} attribute` };
    const { line = 0, column = 0 } = wanted[index]?.declaration.position ?? {};
    return {
      source: { file, line: start.line + line, column: (line === 0 ? start.column : 1) + column },
      note: `in the ${name} attribute`,
    };
  });
}

/** Where each attribute with this name and value has the first character of its value. */
function findAttribute(name: string, value: string, html: string): { line: number; column: number }[] {
  const starts: { line: number; column: number }[] = [];
  let line = 1;
  let lineStart = 0;
  for (let at = html.indexOf(value); at >= 0; at = html.indexOf(value, at + 1)) {
    if (html.slice(at - name.length - 2, at) !== `${name}=${html[at + value.length]}`) continue;
    for (let end = html.indexOf('\n', lineStart); end >= 0 && end < at; end = html.indexOf('\n', lineStart)) {
      line++;
      lineStart = end + 1;
    }
    starts.push({ line, column: at - lineStart + 1 });
  }
  return starts;
}
