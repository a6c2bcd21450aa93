import { InputError } from '../../../model/errors.js';

interface Replacement {
  old: string;
  new: string;
  line?: number;
}

/** Replaces the one occurrence that is meant. The model writes `\n`, and the file keeps its own line ends. */
export function replaceOnce(text: string, edit: Replacement): string {
  const spellings = ['\r\n', '\n'].map((end) => edit.old.replace(/\r?\n/g, end));
  const old = spellings.find((spelling) => text.includes(spelling));
  if (old === undefined) throw new InputError('The text of "old" is not in the file. Read the lines again.');

  const found: { at: number; line: number }[] = [];
  let [at, line] = [0, 1];
  for (const before of text.split(old).slice(0, -1)) {
    at += before.length;
    line += countLineEnds(before);
    found.push({ at, line });
    at += old.length;
    line += countLineEnds(old);
  }
  const [meant, another] = found.length === 1 ? found : found.filter((one) => one.line === edit.line);
  if (!meant || another) {
    const lines = [...new Set(found.map((one) => one.line))].slice(0, 20).join(', ');
    throw new InputError(`"old" occurs ${found.length} times, on lines ${lines}. Give "line", or more of the text.`);
  }
  const lineEnd = text[text.indexOf('\n', meant.at) - 1] === '\r' || old.includes('\r\n') ? '\r\n' : '\n';
  return text.slice(0, meant.at) + edit.new.replace(/\r?\n/g, lineEnd) + text.slice(meant.at + old.length);
}

function countLineEnds(text: string): number {
  return text.split('\n').length - 1;
}
