import type { Template } from '../../../../locate/markup/templates.js';

const STATEMENT = /^(?:export\s+)?(?:default\s+)?(?:async\s+)?(?:function|const|let|class)\s+([\w$]+)/gm;

interface Statement {
  name: string;
  start: number;
  text: string;
}

/** The declarations that start a line, which in a formatted script are those at its top level. */
function statementsIn(text: string): Statement[] {
  const starts = [...text.matchAll(STATEMENT)];
  return starts.map(({ 1: name = '', index }, at) => ({
    name,
    start: index,
    text: text.slice(index, starts[at + 1]?.index),
  }));
}

/** The text of the top-level statement that an offset is in, up to there. */
export function statementBefore(text: string, offset: number): string {
  return text.slice(statementsIn(text).findLast(({ start }) => start <= offset)?.start ?? 0, offset);
}

/** The source of a component that the project defines once, with that of the helpers in its file that it calls. */
export function sourceOfComponent(name: string, templates: Template[]): string | undefined {
  const [source, another] = templates
    .filter(({ text }) => text.includes(name))
    .flatMap(({ text }) => {
      const all = statementsIn(text);
      const own = all.find((one) => one.name === name);
      return own
        ? all
            .filter((one) => one === own || own.text.includes(`${one.name}(`))
            .map((one) => one.text)
            .join('')
        : [];
    });
  return another === undefined ? source : undefined;
}
