import type { Rule } from 'postcss';
import { argumentsOf, declares, SASS_VARIABLE, type Sass, withoutFlags } from '../../../locate/styles/sass.js';
import { ancestorsOf, offsetOf, type Slot, type StyleFile, slotOf } from '../../../locate/styles/style-file.js';
import { memoize } from '../../../model/collections.js';
import { addDeclarations, addMediaRule, addStateRule, isConfinedTo } from './additions.js';
import { requote } from './inline-sites.js';
import { removeDeclaration } from './removal.js';
import { rewriteValue } from './rewrite.js';
import type { Aim, EditSite, Vocabulary } from './site.js';
import { themeOf } from './themes.js';
import { bestFor, type Variables } from './variables.js';
import type { Splice } from './words.js';

/** The declarations, `@include` arguments and rules of one style file. */
export class StyleSites {
  #slots = new Map<number, Slot>();
  #rules = new Map<number, Rule>();
  #themeRules = memoize(() => [...this.#rules.values()].filter((rule) => themeOf(rule) !== undefined));
  #variables: (key: undefined) => Variables;

  constructor(
    private readonly source: StyleFile,
    private readonly sass: Sass,
    variables: () => Variables,
  ) {
    this.#variables = memoize(variables);
    source.tree.walk((node) => {
      if (node.type === 'rule') this.#rules.set(offsetOf(node), node);
      const hasArguments = node.type === 'atrule' && /^(include|use|forward)$/.test(node.name);
      const slots = node.type === 'decl' ? [slotOf(source, node)] : hasArguments ? argumentsOf(source, node) : [];
      for (const slot of slots)
        if (source.text.startsWith(slot.value, slot.valueOffset)) this.#slots.set(slot.offset, slot);
    });
  }

  at(offset: number, aim: Aim): EditSite | undefined {
    const [slot, rule] = [this.#slots.get(offset), this.#rules.get(offset)];
    const { file, text } = this.source;
    const state = aim.inNewRuleFor;
    const owner = rule ?? slot?.node.parent;
    const within = aim.within && !(owner && isConfinedTo(owner, aim.within)) ? aim.within : undefined;
    if (slot && !state && !within) return this.#siteOf(slot);
    if (owner?.type !== 'rule' || !(state || within || aim.mayAdd) || /^(--|\$)/.test(slot?.name ?? ''))
      return undefined;
    const block = owner as Rule;
    const nameFor = (one: Aim): string | undefined => {
      const { first } = block;
      const beside =
        first?.type === 'decl' ? { ...slotOf(this.source, first), name: one.property, value: '' } : undefined;
      return beside && this.#vocabularyAt(beside).referenceTo(one);
    };
    const write = (one: Aim): string => nameFor(one) ?? one.to;
    const mend = (aims: Aim[]): Splice[] => {
      if (within) return addMediaRule(text, block, within, aims, slot);
      return state ? addStateRule(text, block, state, aims, write) : addDeclarations(text, block, aims, write);
    };
    return {
      file,
      offset: offsetOf(block),
      condition: state ?? (within && JSON.stringify(within)),
      isForOneTheme: themeOf(block) !== undefined,
      hasNameFor: (one) => nameFor(one) !== undefined,
      mend,
    };
  }

  /** The only declaration on the line that could be meant. */
  onLine(line: number, { property }: Aim): EditSite | undefined {
    const family = (name: string): string | undefined => name.toLowerCase().split('-')[0];
    const isRelated = ({ name }: Slot): boolean =>
      family(name) === family(property) || property.endsWith(name) || (name === 'font' && /^line/.test(property));
    const onLine = [...this.#slots.values()].filter(
      ({ node }) => node.type === 'decl' && node.source?.start?.line === line,
    );
    const same = onLine.filter(({ name }) => name === property);
    const [only, other] = same.length > 0 ? same : onLine.filter(isRelated);
    return only && !other ? this.#siteOf(only) : undefined;
  }

  #siteOf(slot: Slot): EditSite {
    const { node, name, offset, valueOffset: start } = slot;
    const isArgument = node.type === 'atrule' && node.name === 'include';
    const variable = !isArgument && /^(--|\$)/.test(name) ? name : undefined;
    const mend = (aims: Aim[]): Splice[] => {
      const value = withoutFlags(slot.value);
      // A parameter or a loop's variable has other values for other rules.
      const serveOthers = (one: string): boolean => ancestorsOf(node).some((block) => declares(block, one));
      if (value.match(SASS_VARIABLE)?.some(serveOthers) || !slot.value.startsWith(value)) return [];
      const property = node.type === 'decl' && !variable ? name : '--';
      const rewritten = rewriteValue(property, value, aims, this.#vocabularyAt(slot));
      if (rewritten === value || (node.type === 'atrule' && /,/.test(rewritten.replace(/\(.*\)/s, '')))) return [];
      const isInAttribute = node.parent?.type === 'root' && node.type === 'decl' && !name.startsWith('$');
      const quote = isInAttribute ? this.source.text[offsetOf(node.root()) - 1] : undefined;
      return [{ start, end: start + value.length, text: requote(rewritten, quote) }];
    };
    const { values } = this.#variables(undefined);
    const isRedefined = values.definitions.get(name)?.some((other) => other !== node && themeOf(other) !== undefined);
    return {
      file: this.source.file,
      offset,
      variable,
      isForOneTheme: themeOf(node) !== undefined || isRedefined || this.#isOverriddenInTheme(slot),
      followsTheme: values.varies(slot.value),
      hasNameFor: (aim) => this.#vocabularyAt(slot).referenceTo(aim) !== undefined,
      remove: (aims) => (node.type === 'decl' && !variable ? removeDeclaration(this.source.text, node, aims) : []),
      mend,
    };
  }

  /** Whether a theme's rule for the same elements sets the same property. */
  #isOverriddenInTheme({ name, node }: Slot): boolean {
    const own = node.parent?.type === 'rule' ? (node.parent as Rule).selectors : [];
    const inThemes = this.#themeRules(undefined).filter((rule) =>
      rule.some((one) => one.type === 'decl' && one.prop === name),
    );
    const isCovered = (selector: string): boolean =>
      inThemes.some(({ selectors }) => selectors.some((one) => one === selector || one.endsWith(` ${selector}`)));
    return own.length > 0 && own.every(isCovered);
  }

  #vocabularyAt(slot: Slot): Vocabulary {
    const { sass, source } = this;
    const variables = this.#variables(undefined);
    const scope = { ...slot, calls: [] };
    const resolve = (css: string): string => variables.resolve(sass.resolve(css, scope));
    // Beside a slash, Sass would divide by a variable.
    const takesSass = source.file.endsWith('.scss') && !/^(\$|font$)/.test(slot.name) && !slot.value.includes('/');
    const inSass = (aim: Aim): string | undefined => {
      const names = [...sass.visibleIn(source)].flatMap(([name, member]) => {
        const isReady = member.source !== source || offsetOf(member.node) < slot.offset;
        return name.includes('$') && isReady && !/\$[-_]/.test(name) ? name : [];
      });
      const isSteady = (css: string, depth = 0): boolean =>
        (css.match(SASS_VARIABLE) ?? []).every((name) => {
          const definition = sass.definitionOf(name, scope);
          return (
            !!definition &&
            !variables.changing.has(definition.name) &&
            depth < 8 &&
            isSteady(definition.value, depth + 1)
          );
        });
      const name = bestFor(
        aim,
        names.filter((one) => isSteady(one)),
        (one) => sass.resolve(one, scope),
      );
      return name && slot.name.startsWith('--') ? `#{${name}}` : name;
    };
    // Sass can't compute with a custom property.
    const inCss = (aim: Aim): string | undefined =>
      slot.name.startsWith('$') || slot.node.type === 'atrule' ? undefined : variables.referenceTo(aim);
    return { resolve, referenceTo: (aim) => inCss(aim) ?? (takesSass && !aim.themes ? inSass(aim) : undefined) };
  }
}
