import { PNG } from 'pngjs';
import type { MessagesRequest } from './messages-rules.js';
import { type Reply, textIn } from './messages-server.js';

type Finding = [severity: string, topic: string, message: string];

/** A picture of one shade of grey, by which a test can know it again. */
export function grey(shade: number, width = 8, height = 8): Buffer {
  const png = new PNG({ width, height });
  png.data.fill(shade);
  return PNG.sync.write(png);
}

/** One reviewer's reply, with the same mark on every line. */
export function sheet(mark: number, ...findings: Finding[]): Reply {
  const scores = { hierarchy: mark, craft: mark, distinctiveness: mark, fit: mark, states: null };
  return { json: { findings: findings.map(([severity, topic, message]) => ({ severity, topic, message })), scores } };
}

export const NO_REMARKS = { rules: [], nudges: [] };

/** Which of the critic's tasks a request sets, going by the form of the reply that it asks for. */
export function taskOf(request: MessagesRequest): string {
  const fields = Object.keys(request.output_config?.format?.schema.properties ?? {});
  const tasks = { scores: 'review', better: 'pair', nudges: 'spot', bar: 'brief', idea: 'draft', html: 'revise' };
  return Object.entries(tasks).find(([field]) => fields.includes(field))?.[1] ?? 'other';
}

export function seedOf(request: MessagesRequest): string {
  return JSON.parse(textIn(request).split('\n').at(-1) ?? '');
}

export const BRIEF: Reply = { json: { bar: 'Appetite first.', references: ['Flour sacks'], avoid: ['Wheat icons'] } };
