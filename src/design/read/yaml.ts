import { type Document, LineCounter, parseDocument } from 'yaml';
import type { Location } from '../../model/location.js';
import type { Warning } from '../statement.js';

export interface Parsed {
  document: Document;
  locate: (offset: number) => Location;
}

const UNQUOTED_HEX =
  /(:[ \t]+|^[ \t]*-[ \t]+|[[,][ \t]*)(#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4}))(?=[ \t]*(?:$|[,}\]]|#))/gim;
const ENTRY = /^([ \t]*(?:- )?[^\s:#][^:\n]*:[ \t]+)(\S.*)$/;

/** Parses YAML or JSON as people type it. Where it is invalid, all but the lines at fault is kept. */
export function parseYaml(text: string, start: Location, warnings: Warning[]): Parsed[] {
  const typed = text.split('\n').map(asMeant).join('\n');
  const whole = parse(typed, start);
  if (whole.document.errors.length === 0) return [whole];

  let line = start.line;
  const blocks = /^\s*\{/.test(typed) ? [typed] : typed.split(/^(?=[^\s#-][^\n]*:)/m);
  return blocks.map((block) => {
    const place = { ...start, line };
    line += block.split('\n').length - 1;
    const parsed = parse(block, place);
    const [error] = parsed.document.errors;
    if (!error) return parsed;
    warnings.push({
      message: `Invalid YAML (${error.message.replace(/\.$/, '')}). Put the value in quotes, or check its indentation.`,
      source: parsed.locate(error.pos[0]),
    });
    const quoted = parse(block.split('\n').map(quoteValue).join('\n'), place);
    return quoted.document.errors.length < parsed.document.errors.length ? quoted : parsed;
  });
}

function parse(text: string, start: Location): Parsed {
  const lineCounter = new LineCounter();
  // The failsafe schema keeps every scalar as it is written: 1.50 and 000000 are not numbers here.
  const document = parseDocument(text, { lineCounter, schema: 'failsafe', uniqueKeys: false, prettyErrors: false });
  return {
    document,
    locate: (offset) => ({ file: start.file, line: start.line + lineCounter.linePos(offset).line - 1 }),
  };
}

/** To YAML, `ink: #223344` is a comment, `{colors.ink}` a map, and a tab no indentation. */
function asMeant(line: string): string {
  const spaced = line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)).replace(/^\s*(\/\/|\/?\*(?![\w-])).*/, '');
  if (/^[^:]*:\s*["']/.test(spaced)) return spaced;
  const [, key, value = ''] = ENTRY.exec(spaced) ?? [];
  const isBare = /^\{[\w.-]+\}|^[^\s"'[{#&*|>][^"'#]*\s#[0-9a-f]{6}\b/i.test(value) && !/,$/.test(value);
  if (key && isBare) return key + JSON.stringify(value.replace(/\s#\s.*/, '').trim());
  return spaced.replace(UNQUOTED_HEX, (all, before, hex, at) => (insideQuotes(spaced, at) ? all : `${before}"${hex}"`));
}

function insideQuotes(line: string, offset: number): boolean {
  return line.slice(Math.max(0, offset - 300), offset).split('"').length % 2 === 0;
}

function quoteValue(line: string): string {
  const [, key, value = ''] = ENTRY.exec(line) ?? [];
  const isSound = /^("[^"]*"|'[^']*'|\{.*\}|\[.*\]|[|>][+-]?)\s*(#.*)?$/.test(value);
  return key && !isSound ? key + JSON.stringify(value.replace(/\s#\s.*/, '').trim()) : line;
}
