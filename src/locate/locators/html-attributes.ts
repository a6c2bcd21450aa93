import type { Attribute } from '../../capture/in-page/attributes.js';
import { memoize } from '../../model/collections.js';
import { Lines } from '../lines.js';
import type { MarkupLocator } from '../locators.js';
import { isInProject, type Place } from '../place.js';
import { writingOfValue } from '../writing.js';

/** Finds attributes in the page's HTML by their text, because browsers keep no line for them. */
export const locator: MarkupLocator = async (queries, { session, files }) => {
  const questions = queries.flatMap((query) => {
    if (query.lead.kind !== 'attribute') return [];
    const { origin, name, value, depth, position } = query.lead.declaration;
    const writing = writingOfValue(value, query.lead.blame);
    return { query, position, writing, id: query.id, depth, name: origin === 'style attribute' ? 'style' : name };
  });
  if (questions.length === 0) return [];
  const url = session.remote.frame.url().replace(/#.*/, '');
  const html = (await session.devtools?.documentText(url)) ?? '';
  const file = files.servedAt(url, (content) => content === html) ?? url;
  const answers = await session.remote.ask(
    (probe, json: string) => probe.attributesOf(json),
    JSON.stringify(questions, ['id', 'depth', 'name']),
  );
  const attributes: (Attribute | null)[] = JSON.parse(answers);
  const lines = new Lines(html);
  const startsOf = memoize((name: string) =>
    memoize((value: string) => offsetsOf(name, value, html).map((offset) => lines.locationAt(file, offset))),
  );

  const placeOf = ({ name, position, writing }: (typeof questions)[number], index: number): Place => {
    const attribute = attributes[index];
    const starts = attribute ? startsOf(name)(attribute.value) : [];
    // Twins are told apart by their order, provided that no script has added any.
    const start =
      starts.length === attribute?.twins ? starts[attribute.index] : starts.length === 1 ? starts[0] : undefined;
    if (!start) return { note: `set by a ${name} attribute` };
    const { line = 0, column = 0 } = position ?? {};
    return {
      source: { file, line: start.line + line, column: (line === 0 ? start.column : 1) + column },
      note: `in the ${name} attribute`,
      writing: isInProject({ source: start }) ? writing : undefined,
    };
  };
  const places = new Map(questions.map((one, index) => [one.query, placeOf(one, index)]));
  return queries.map((query) => places.get(query));
};

/** Where each attribute with this name and value has the first character of its value. */
function offsetsOf(name: string, value: string, html: string): number[] {
  const offsets: number[] = [];
  for (let at = html.indexOf(value); at >= 0; at = html.indexOf(value, at + 1)) {
    if (html.slice(at - name.length - 2, at) === `${name}=${html[at + value.length]}`) offsets.push(at);
  }
  return offsets;
}
