import { Document, isMap } from 'yaml';
import { mapValues } from '../../model/collections.js';
import { formatColor, parseColor } from '../../values/color.js';
import { oklch } from '../../values/culori.js';
import { type Draft, type Look, SECTIONS, type Section } from './draft.js';

/** A DESIGN.md of front matter and nine sections, which both our reader and `@google/design.md` take. */
export function writeDesign(draft: Draft): string {
  const rules = rulesOf(draft);
  const sections = SECTIONS.map((title) => {
    const list = rules[title].flatMap((rule) => (rule ? `- ${rule}` : [])).join('\n');
    const body = [list, draft.prose?.[title]].filter(Boolean).join('\n\n');
    return `## ${title}\n\n${body || summaryOf(title, draft)}`;
  });
  const remarks = draft.remarks?.length ? [`<!--\n${draft.remarks.join('\n').replace(/--!?>/g, '-- >')}\n-->`] : [];
  const title = `# ${draft.name.replace(/[^\p{L}\p{N}.'’-]+/gu, ' ').trim() || 'Design'}`;
  return `${[`---\n${frontMatter(draft)}---`, title, ...remarks, ...sections].join('\n\n')}\n`;
}

function frontMatter(draft: Draft): string {
  const { name, description, darkColors = {}, rounded, spacing, shadows } = draft;
  const styles = Object.entries(draft.typography);
  const groups = {
    colors: {
      ...mapValues(draft.colors, portable),
      ...(Object.keys(darkColors).length > 0 && { dark: mapValues(darkColors, portable) }),
    },
    typography: mapValues(draft.typography, ({ fluidSize: _, ...style }) => style),
    // The format's own `fontSize` takes neither clamp() nor a range.
    fontSizes: Object.fromEntries(styles.flatMap(([key, { fluidSize }]) => (fluidSize ? [[key, fluidSize]] : []))),
    rounded,
    spacing,
    shadows,
    components: Object.fromEntries(
      Object.entries(draft.components).flatMap(([key, { resting, hover, focus, active }]) =>
        Object.entries({ '': resting, '-hover': hover, '-focus': focus, '-pressed': active }).flatMap(
          ([ending, look]) =>
            look && Object.values(look).some(Boolean) ? [[key + ending, withReferences(look, draft)]] : [],
        ),
      ),
    ),
  };
  const filled = Object.entries(groups).filter(([, group]) => Object.keys(group).length > 0);
  const document = new Document({ name, description, ...Object.fromEntries(filled) }, { aliasDuplicateObjects: false });
  for (const key of ['typography', 'components']) {
    const group = document.get(key);
    for (const { value } of isMap(group) ? group.items : []) {
      if (isMap(value)) value.flow = key !== 'components' || value.items.length <= 2;
    }
  }
  return document.toString({ lineWidth: 0 });
}

function withReferences(look: Look, draft: Draft): Look {
  const nameIn = (group: Record<string, string>, value: string, likely = /./): string | undefined => {
    const names = Object.keys(group).filter((name) => group[name] === value);
    return names.find((name) => likely.test(name)) ?? names[0];
  };
  const entries = Object.entries(look).filter(([, value]) => value);
  return mapValues(Object.fromEntries<string>(entries), (value, key) => {
    if (key === 'typography') return `{typography.${value}}`;
    const radius = key === 'rounded' && nameIn(draft.rounded, value);
    if (radius) return `{rounded.${radius}}`;
    if (!key.endsWith('Color')) return value;
    const color = nameIn(draft.colors, value, key === 'textColor' ? /^(on-|ink|text)/ : /^(?!on-|ink|text)/);
    return color ? `{colors.${color}}` : portable(value);
  });
}

/** The format has no `color()`, so a wide-gamut colour is written in oklch. */
function portable(css: string): string {
  const color = css.startsWith('color(') ? parseColor(css) : undefined;
  return color ? formatColor(oklch(color)) : css;
}

function rulesOf(draft: Draft): Record<Section, (string | false | undefined)[]> {
  const listed = (label: string, values: (string | number | undefined)[] = []): string | undefined =>
    values[0] === undefined ? undefined : `${label}: ${values.join(', ')}`;
  return {
    Colors: [],
    Typography: Object.entries(draft.otherType ?? {}).map(([what, values]) => listed(`Other ${what}`, values)),
    Components: [],
    Layout: [listed('Max content width', draft.containerWidths), listed('Grid columns', [draft.gridColumns])],
    Motion: [
      ...(draft.transitions ?? []).map(({ duration, easing }) => `Transition: ${duration} ${easing}`),
      listed('Duration scale', draft.durations),
      listed('Easing scale', draft.easings),
      draft.reducedMotion && 'Reduced motion: respected',
    ],
    Depth: [],
    Brand: [],
    Responsive: [
      listed('Breakpoints', draft.breakpoints),
      draft.oneColumnBelow && `Below ${draft.oneColumnBelow}: 1 column`,
    ],
    Accessibility: [
      draft.contrast !== undefined && `Contrast: ${draft.contrast}:1`,
      draft.focusRing && 'Focus ring: visible',
      listed('Touch target', [draft.touchTarget]),
    ],
  };
}

/** For a section with no rule and no prose of its own. */
function summaryOf(title: Section, draft: Draft): string {
  const keys: Partial<Record<Section, 'colors' | 'typography' | 'components' | 'spacing' | 'shadows'>> = {
    Colors: 'colors',
    Typography: 'typography',
    Components: 'components',
    Layout: 'spacing',
    Depth: 'shadows',
  };
  const key = keys[title];
  return key && Object.keys(draft[key]).length > 0 ? `See \`${key}\` above.` : 'Nothing is stated yet.';
}
