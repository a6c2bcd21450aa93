import { LONGHANDS, parseUtility, type Utility, utilitySets } from '../../../../locate/utilities.js';
import { groupBy } from '../../../../model/collections.js';
import { kindOf } from '../kinds.js';
import { rewriteValue } from '../rewrite.js';
import { type Aim, type EditSite, NO_VARIABLES, type Spot } from '../site.js';
import { newClasses } from './new-classes.js';
import type { Theme } from './theme.js';
import { arbitrary, leadingRatio, utilityValue } from './values.js';

const CLASS = /^(?:\[[^\s\]]*\]|[^\s"'`{};$])+/;
const REACH = 1000;
const SIDED = /^([pm][xytrblse]?|gap|gap-[xy]|rounded.*)$/;

/** A Tailwind class in markup or in `@apply`. */
export function classSite({ file, text, offset }: Spot, aim: Aim, theme: () => Theme): EditSite | undefined {
  const [before, after] = [text.slice(Math.max(0, offset - REACH), offset), text.slice(offset, offset + REACH)];
  const name = /[\s"'`}]$/.test(before) ? after.match(CLASS)?.[0] : undefined;
  if (!name || name.endsWith(':')) return undefined;
  const utility = parseUtility(name);
  const isOwn = ({ property, mayAdd, inNewRuleFor, within }: Aim): boolean =>
    !inNewRuleFor &&
    !within &&
    (mayAdd ? utilitySets(name, property) : (LONGHANDS[utility.prefix]?.includes(property) ?? false));
  const isNew = (one: Aim): boolean => !isOwn(one) && Boolean(one.mayAdd || one.inNewRuleFor || one.within);
  const isInList = /(["'`]|@apply\s)[^"'`{};]*$/.test(before) && !/^[\w-]+["']?\s*:\s/.test(after);
  const [, property, css] = utility.prefix ? [] : (utility.value.match(/^\[([a-z-]+):(.+)\]$/) ?? []);
  if (property && css && !isNew(aim)) {
    const mend: EditSite['mend'] = (aims) => {
      const value = arbitrary(rewriteValue(property, css.replaceAll('_', ' '), aims, NO_VARIABLES));
      const start = offset + name.indexOf(css, name.lastIndexOf(`[${property}:`) + property.length);
      return value ? [{ start, end: start + css.length, text: value.slice(1, -1) }] : [];
    };
    return { file, offset, mend };
  }
  if (!isOwn(aim) && !(isNew(aim) && isInList && !/\sstyle=["'][^"']*$|\{\{[^{}]*$/.test(before))) return undefined;

  const list = `${before.match(/[^"'`{};]*$/)?.[0]}${after.match(/^[^"'`{};]*/)?.[0]}`.split(/\s+/);
  const fellows = list
    .filter((other) => other !== name)
    .map(parseUtility)
    .filter(({ variants, prefix }) => variants === utility.variants || (prefix === 'leading' && variants === ''));
  const mend: EditSite['mend'] = (aims) => {
    const own = aims.filter(isOwn);
    const bases = own.length > 0 ? replacementsFor(utility, own, fellows, theme()) : undefined;
    const classes = bases?.map((base) => utility.variants + base + utility.important) ?? [name];
    const added = newClasses(aims.filter(isNew), theme()).filter((one) => !list.includes(one));
    const text = [...new Set([...classes, ...added])].join(' ');
    return text === name ? [] : [{ start: offset, end: offset + name.length, text }];
  };
  return {
    file,
    offset,
    isForOneTheme: /(^|:)(dark|light):/.test(utility.variants) || list.some((other) => isForDark(other, utility)),
    followsTheme: theme().varies(`color-${utility.value.replace(/\/.*/, '')}`),
    hasNameFor: (one) => utilityValue(one, theme()) !== undefined,
    mend,
  };
}

/** Whether a class takes the place of `utility` in the dark theme. */
function isForDark(name: string, utility: Utility): boolean {
  const { variants, prefix } = parseUtility(name);
  return (
    prefix === utility.prefix && variants.replace('dark:', '') === utility.variants && variants !== utility.variants
  );
}

/** The classes to put in place of `utility`, without its variants. Undefined if one of them can't be written. */
function replacementsFor(utility: Utility, aims: Aim[], fellows: Utility[], theme: Theme): string[] | undefined {
  const { prefix, value, isNegative } = utility;
  const kept = `${isNegative ? '-' : ''}${spell(prefix, value)}`;
  const write = (stem: string, aim: Aim): string | undefined => {
    const isBelowZero = /^(m|space)/.test(stem) && aim.to.startsWith('-');
    const written = utilityValue(isBelowZero ? { ...aim, to: aim.to.slice(1) } : aim, theme);
    return written === undefined ? undefined : `${isBelowZero ? '-' : ''}${spell(stem, written)}`;
  };
  const [first] = aims as [Aim];
  const beside = (stemOf: (aim: Aim) => string): (string | undefined)[] =>
    [...groupBy(aims, stemOf)].map(([stem, [aim]]) => write(stem, aim));

  let classes: (string | undefined)[];
  if (prefix === 'transition') classes = [kept, ...beside((aim) => (kindOf(aim) === 'time' ? 'duration' : 'ease'))];
  else if (prefix === 'text' && first.property !== 'color') classes = forText(utility, aims, fellows, theme);
  else if (SIDED.test(prefix)) classes = forSides(utility, kept, aims, fellows, write);
  else if (prefix === 'shadow' && kindOf(first) === 'color' && !/^\[#|\d{2}|\/|white|black/.test(value))
    classes = [kept, write(prefix, first)];
  else if (prefix === 'ring' && kindOf(first) !== 'color') return undefined;
  // `border` alone sets the width, and leaves the colour to the text.
  else if (/^(border|outline|ring|divide)/.test(prefix) && kindOf(first) === 'color' && /^(\d*|[xy].*)$/.test(value))
    classes = [kept, write(prefix, first)];
  else classes = [write(prefix, first)];
  return classes.every((one) => one !== undefined) ? classes : undefined;
}

const spell = (prefix: string, value: string): string => (value ? `${prefix}-${value}` : prefix);

/** `p-7` becomes `p-6`, or `px-6 py-7`, or gets a class for one side beside it. */
function forSides(
  utility: Utility,
  kept: string,
  aims: Aim[],
  fellows: Utility[],
  write: (stem: string, aim: Aim) => string | undefined,
): (string | undefined)[] {
  const sidesOf = (prefix: string): string[] => LONGHANDS[prefix] ?? [];
  const all = sidesOf(utility.prefix);
  const narrower = Object.keys(LONGHANDS).filter(
    (prefix) =>
      SIDED.test(prefix) && sidesOf(prefix).length < all.length && sidesOf(prefix).every((side) => all.includes(side)),
  );
  const overridden = fellows.filter(({ prefix }) => narrower.includes(prefix)).flatMap(({ prefix }) => sidesOf(prefix));
  const aimAt = (side: string): Aim | undefined => aims.find(({ property }) => property === side);
  const open = new Set(all.filter((side) => aimAt(side) || !overridden.includes(side)));

  const classes: (string | undefined)[] = [];
  for (const prefix of [utility.prefix, ...narrower]) {
    const sides = sidesOf(prefix).filter((side) => prefix !== utility.prefix || open.has(side));
    const aim = aimAt(sides[0] ?? '');
    if (!aim || !sides.every((side) => open.has(side) && aimAt(side)?.to === aim.to)) continue;
    classes.push(write(prefix, aim));
    for (const side of sides) open.delete(side);
  }
  if (open.size === 0) return classes;
  const rest = narrower.find(
    (prefix) => sidesOf(prefix).length === open.size && sidesOf(prefix).every((side) => open.has(side)),
  );
  return rest ? [...classes, `${utility.isNegative ? '-' : ''}${spell(rest, utility.value)}`] : [kept, ...classes];
}

/** A size brings a line height with it, so the right one is spelled out where the new size would lose it. */
function forText({ value }: Utility, aims: Aim[], fellows: Utility[], theme: Theme): (string | undefined)[] {
  const aimAt = (name: string): Aim | undefined => aims.find(({ property }) => property === name);
  const [size, leading] = [aimAt('font-size'), aimAt('line-height')];
  const [, oldSize = value, oldModifier = ''] = value.match(/^(\[.*?\]|[^/]+)(\/.*)?$/) ?? [];
  const newSize = size ? utilityValue(size, theme) : oldSize;
  if (!newSize) return [undefined];

  const ratioOf = (name: string): number =>
    leadingRatio(theme.get(`text-${name}--line-height`), theme.get(`text-${name}`));
  const ratio = leading ? leadingRatio(leading.to, size?.to ?? theme.get(`text-${oldSize}`)) : ratioOf(oldSize);
  const isSetElsewhere = !leading && (oldModifier !== '' || fellows.some(({ prefix }) => prefix === 'leading'));
  const wanted =
    leading ?? (ratio ? { property: 'line-height', from: '', to: String(Number(ratio.toFixed(3))) } : undefined);
  const isImplied = Math.abs(ratio - ratioOf(newSize)) < 0.02;
  const modifier = isSetElsewhere || !wanted ? oldModifier : isImplied ? '' : `/${utilityValue(wanted, theme)}`;

  const others = Object.entries({ 'letter-spacing': 'tracking', 'font-weight': 'font' }).flatMap(
    ([property, prefix]) => {
      const aim = aimAt(property);
      const written = aim && utilityValue(aim, theme);
      return written ? `${prefix}-${written}` : [];
    },
  );
  return [`text-${newSize}${modifier}`, ...others];
}
