import { firstFamily } from '../../values/font.js';
import type { Kit } from './complete.js';

export const TOPICS = ['colors', 'typography', 'components', 'brand'] as const;

/** A design for a brief, with what had to be decided that the brief didn't. */
export interface Concept {
  kit: Kit;
  assumptions: Record<(typeof TOPICS)[number], string>;
  /** A sentence on where the design comes from. */
  origin: string;
  /** What the model was asked. */
  prompt?: string;
}

export function assumptionLines({ assumptions }: Concept): string[] {
  return [
    'ASSUMPTIONS',
    ...TOPICS.map((topic) => `  ${`${topic}:`.padEnd(12)}${assumptions[topic].replace(/\s+/g, ' ')}`),
  ];
}

/** The assumptions that can be read off the design itself. */
export function assumptionsOf({
  colors,
  typography: { h1, body },
  components,
}: Kit): Omit<Concept['assumptions'], 'brand'> {
  const corners = Number.parseFloat(components['button-primary'].resting.rounded ?? '0');
  const shape = corners === 0 ? 'square' : corners >= 100 ? 'pill-shaped' : `rounded by ${corners}px`;
  return {
    colors: `primary ${colors.primary}, text ${colors.ink} on ${colors.canvas}`,
    typography: `${firstFamily(h1.fontFamily)} for headings, ${firstFamily(body.fontFamily)} at ${body.fontSize} for text`,
    components: `two buttons (${shape}), a field, a card and a badge`,
  };
}

/** The first clause of the brief, for a name and a heading. */
export function titleOf(brief: string): string {
  const [clause = ''] = brief
    .replace(/\s+/g, ' ')
    .trim()
    .split(/[.,;:!?](?: |$)|[。、]/);
  const letters = [...(clause || brief)];
  const title = letters.length > 70 ? `${letters.slice(0, 70).join('').replace(/ \S*$/, '')}…` : letters.join('');
  return title.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}
