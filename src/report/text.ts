import picocolors from 'picocolors';
import type { Location } from '../model/location.js';
import { firstOf, truncate } from '../model/text.js';

export type Palette = ReturnType<typeof picocolors.createColors>;

export const NO_COLORS: Palette = picocolors.createColors(false);

const CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu;

export function paletteFor(stream: { isTTY?: boolean }): Palette {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : Boolean(stream.isTTY) && TERM !== 'dumb';
  return picocolors.createColors(wanted && !NO_COLOR);
}

/** Text from a page or a design, as one line that can't move the cursor or change the colour. */
export function plain(text: string, limit = 200): string {
  return truncate(text.replace(CONTROLS, ' ').trim(), limit);
}

/** Like `plain`, for a message that has lines and indentation of its own. */
export function plainLines(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => line.replace(CONTROLS, ' '))
    .map(logSafe)
    .join('\n');
}

export function isOnGitHub(): boolean {
  return process.env.GITHUB_ACTIONS === 'true';
}

/** GitHub's runner obeys a line of the log that starts with `::name::` or holds `##[name]`, and has no escape for either. */
export function logSafe(text: string): string {
  return isOnGitHub() ? text.replace(/^([^\S\n]*)(?=::.*::)/gm, '$1> ').replaceAll('##[', '## [') : text;
}

/** A Markdown code block that nothing in `text` can close. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

/** Escapes text for a line of Markdown. */
export function inline(text: string, limit = 400): string {
  return plain(text, limit).replace(/[\\`*<|]|\](?=\()/g, '\\$&');
}

/** Keeps a second decimal, so that 8.96 doesn't read as 9.0 beside a gate of 9.0. */
export function formatScore(score: number): string {
  return score.toFixed(2).replace(/0$/, '');
}

/** Rounded down, so that it never seems to reach a gate that it is under. */
export function formatCriterionScore(score: number): string {
  return (Math.floor(score * 10 + 1e-9) / 10).toFixed(1);
}

export function formatLocation({ file, line }: Location): string {
  return `${plain(file)}:${line}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The first few names, and how many more there are. */
export function someOf(names: string[], shown = 3): string {
  return firstOf(
    names.map((name) => plain(name)),
    shown,
  );
}
