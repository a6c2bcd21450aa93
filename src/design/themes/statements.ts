import { groupBy } from '../../model/collections.js';
import type { TokenGroup } from '../../model/design.js';
import { firstLine } from '../../model/errors.js';
import type { Location } from '../../model/location.js';
import { GROUPS } from '../assemble/groups.js';
import { isPrimitive } from '../read/script/evaluate.js';
import { at, keysOf, placeOf, SPREAD, Unknown, type Values, warningOf, withoutUnknown } from '../read/values.js';
import type { Reading, Statement } from '../statement.js';
import { scaleSetting } from '../tokens/lost.js';
import type { Entry, Installed, Library } from './library.js';

/** A theme, and what is known of where it comes from. */
export interface Theme {
  library: Library;
  values: Values;
  /** The same theme as its script has it, which gives the lines. */
  written?: Values;
  source: Location;
}

const LIBRARY_NAMES: Record<Library['name'], string> = {
  mui: 'MUI',
  mantine: 'Mantine',
  chakra: 'Chakra UI',
  antd: 'Ant Design',
  tailwind: 'Tailwind',
};

/** What the team wrote is the design. The defaults of its library are allowed too, as supplied values. */
export function readTheme(theme: Theme, installed: Installed): Reading & { scheme?: string } {
  const { library, values, written, source } = theme;
  const warnings = unknownsOf(library, values).map(warningOf);
  const complete = (own: unknown): Values | undefined => {
    try {
      return library.complete((own ?? {}) as Values, installed);
    } catch (error) {
      warnings.push({ message: `The theme's library could not fill in its defaults: ${firstLine(error)}`, source });
      return undefined;
    }
  };
  const whole = complete(withoutUnknown(values));
  const given = library.entries(values);
  const inScript = new Map((written ? library.entries(written) : []).map((entry) => [identityOf(entry), entry]));
  // Where no script says which values are the team's, they are those that the library would not give by itself.
  const isScripted = written === values || (written !== undefined && unknownsOf(library, written).length === 0);
  const defaults = new Set((whole && !isScripted ? library.entries(complete({}) ?? {}) : []).map(contentOf));
  const isGiven = new Set(given.map(identityOf));
  const isOwn = (entry: Entry): boolean =>
    !entry.derivation &&
    (inScript.has(identityOf(entry)) ||
      (!isScripted && isGiven.has(identityOf(entry)) && !defaults.has(contentOf(entry))));

  // The library has the last word on a value, except where it was not shown what the script has.
  const unknown = given.filter(unknownIn);
  const isHidden = (entry: Entry): boolean =>
    at(values, ...entry.keys) instanceof Unknown || unknown.some((one) => identityOf(one) === identityOf(entry));
  const filled = whole ? library.entries(whole).filter((entry) => !isHidden(entry)) : [];
  const entries = [...groupBy([...filled, ...given], identityOf).values()].map(([first]) => first);
  const statements = [...entries.filter(isOwn), ...entries.filter((entry) => !isOwn(entry))].flatMap((entry) => {
    const text = textOf(entry.value);
    const place = placeOf(written, (inScript.get(identityOf(entry)) ?? entry).keys) ?? source;
    if (text === undefined) return [];
    const statement = statementOf(entry, text, place, !isOwn(entry));
    // The theme's file doesn't have these values, so a quote of one says where it comes from.
    const quote = entry.derivation
      ? `${text} is ${entry.derivation}`
      : `${LIBRARY_NAMES[library.name]}'s default for ${statement.label} is ${text}`;
    return [isOwn(entry) ? statement : { ...statement, quote }];
  });

  const isOpen = keysOf(values).some((key) => key.startsWith(SPREAD));
  const open = [
    ...groupsOf(isOpen ? entries : unknown),
    ...((!whole && library.extended?.(values)) || []).map((one) => GROUPS[one]),
  ];
  const spokenOf = groupsOf(entries.filter(isOwn));
  const scales = [...groupsOf(entries)].flatMap((group): Statement[] => {
    const text = open.includes(group) ? 'partial' : whole && spokenOf.has(group) ? 'whole' : undefined;
    return text ? [scaleSetting(group, text, source)] : [];
  });
  return {
    statements: [...statements, ...scales],
    warnings,
    library: library.name,
    scheme: library.schemeOf?.(whole ?? values),
  };
}

function unknownsOf(library: Library, values: Values): Unknown[] {
  const spread = keysOf(values).flatMap((key) => (key.startsWith(SPREAD) ? [values[key] as Unknown] : []));
  return [...spread, ...library.entries(values).flatMap((entry) => unknownIn(entry) ?? [])];
}

/** The scales that these values are steps of. */
function groupsOf(entries: Entry[]): Set<TokenGroup> {
  return new Set(entries.flatMap(({ property, subject }) => (subject ? [] : (GROUPS[property] ?? []))));
}

function statementOf(entry: Entry, text: string, source: Location, isSupplied: boolean): Statement {
  const { keys, key = keys.join('.'), property, name, subject, role, theme } = entry;
  return {
    path: [],
    label: key || name,
    text,
    origin: 'token-file',
    theme,
    isSupplied,
    isShade: true,
    declared: { property, name, key, subject, role: isSupplied ? 'none' : role },
    source,
  };
}

function identityOf({ keys, key = keys.join('.'), property, name, theme }: Entry): string {
  return `${property} ${key} ${name} ${theme}`;
}

function contentOf({ property, name, value }: Entry): string {
  return `${property} ${name} ${textOf(value)}`;
}

function unknownIn({ value }: Entry): Unknown | undefined {
  return [value].flat().find((one) => one instanceof Unknown);
}

function textOf(value: unknown): string | undefined {
  const parts = [value].flat().filter((one) => !(one instanceof Unknown));
  if (parts.length === 0 || !parts.every(isPrimitive) || typeof value === 'boolean') return undefined;
  return parts
    .join(', ')
    .replace(/\s+/g, ' ')
    .replace(/ ?!important$/, '')
    .trim();
}
