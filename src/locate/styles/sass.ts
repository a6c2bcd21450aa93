import { type AtRule, type ChildNode, type Container, list, type Node, type Rule } from 'postcss';
import { memoize } from '../../model/collections.js';
import type { StyleLibrary } from './library.js';
import { ancestorsOf, isAtRule, offsetOf, paramsOffset, type Slot, type StyleFile, slotOf } from './style-file.js';

export const SASS_VARIABLE = /(?:[a-z_][\w-]*\.)?\$[\w-]+/gi;
const LONGEST_CHAIN = 8;
const LONGEST_VALUE = 10_000;

/** Where a value is written, and the `@include` rules through which it was reached, outermost first. */
export interface Scope {
  source: StyleFile;
  node: Node;
  calls: Call[];
}

export interface Call {
  source: StyleFile;
  include: AtRule;
  mixin: AtRule;
}

export type Binding = Slot & Scope;

type Member = { source: StyleFile; node: ChildNode };

/** Finds Sass variables and mixins without running Sass. What takes evaluation stays unknown. */
export class Sass {
  /** The variables (`$gap`, `theme.$gap`) and mixins that a file can name. */
  readonly visibleIn = memoize((source: StyleFile): Map<string, Member> => {
    const imported = this.library
      .importsOf(source)
      .flatMap(({ source: from, namespace }) =>
        [...this.#exportsOf(from, [source])].map(([name, member]): [string, Member] => [namespace + name, member]),
      );
    return merge([...imported, ...this.#membersOf(source)]);
  });

  #membersOf = memoize((source: StyleFile): [string, Member][] => {
    return topLevelOf(source).flatMap((node): [string, Member][] => {
      if (node.type === 'decl' && node.prop.startsWith('$')) return [[node.prop, { source, node }]];
      return isAtRule(node, /^mixin$/) ? [[calleeOf(node), { source, node }]] : [];
    });
  });

  /** Finds a name that the file doesn't import, as when a bundler prepends its definition. It must be unique. */
  #anywhere = memoize((name: string): Member | undefined => {
    const all = this.library.all().flatMap((source) => this.#membersOf(source).filter(([other]) => other === name));
    const firm = all.filter(([, { node }]) => !isDefault(node));
    const [only, other] = firm.length > 0 ? firm : all;
    return other ? undefined : only?.[1];
  });

  /** What `@use … with (…)` gives the `!default` variables of a file. */
  #settingsOf = memoize((configured: StyleFile): Slot[] =>
    this.library
      .all()
      .filter(({ text }) => /\swith\s*\(/.test(text))
      .flatMap((user) =>
        this.library
          .importsOf(user)
          .filter(({ rule, source }) => rule.name !== 'import' && this.library.closureOf(source).includes(configured))
          .flatMap(({ rule }) => argumentsOf(user, rule)),
      ),
  );

  constructor(private readonly library: StyleLibrary) {}

  mixinFor(include: AtRule, source: StyleFile): { source: StyleFile; node: AtRule } | undefined {
    const member = this.#member(calleeOf(include), source);
    return member?.node.type === 'atrule' ? { source: member.source, node: member.node } : undefined;
  }

  definitionOf(name: string, { source, node, calls }: Scope): Binding | undefined {
    for (const block of ancestorsOf(node).filter(({ type }) => type !== 'document')) {
      const local = (block as Container).nodes?.findLast(
        (one) => one.type === 'decl' && one.prop === name && offsetOf(one) < offsetOf(node),
      );
      if (local?.type === 'decl' && !isDefault(local)) return { ...slotOf(source, local), calls };
      if (declares(block, name)) return argumentFor(name, block, calls);
    }
    const member = this.#member(name, source);
    if (member?.node.type !== 'decl') return undefined;
    const own = slotOf(member.source, member.node);
    const setting = isDefault(member.node)
      ? this.#settingsOf(own.source).find((one) => one.name === own.name)
      : undefined;
    return { ...(setting ?? own), calls: [] };
  }

  /** The rules whose declarations an `@extend` brings. */
  extendedBy({ params }: AtRule, from: StyleFile): { source: StyleFile; node: Rule }[] {
    const selector = params.replace(/\s*!optional/, '');
    return this.library
      .closureOf(from)
      .flatMap((source) =>
        topLevelOf(source).flatMap((node) =>
          node.type === 'rule' && node.selectors.includes(selector) ? { source, node } : [],
        ),
      );
  }

  /** The value with the variables that are known put in. */
  resolve(value: string, scope: Scope, chain = 0): string {
    if (chain > LONGEST_CHAIN || value.length > LONGEST_VALUE) return value;
    return value
      .replace(SASS_VARIABLE, (name) => {
        const definition = this.definitionOf(name, scope);
        return definition ? this.resolve(withoutFlags(definition.value), definition, chain + 1) : name;
      })
      .replace(/#\{([^{}$]*)\}/g, '$1');
  }

  #member(name: string, source: StyleFile): Member | undefined {
    return this.visibleIn(source).get(name) ?? (name.includes('.') ? undefined : this.#anywhere(name));
  }

  #exportsOf(source: StyleFile, importers: StyleFile[]): Map<string, Member> {
    if (importers.includes(source)) return new Map();
    const passedOn = this.library
      .importsOf(source)
      .filter(({ rule }) => rule.name !== 'use')
      .flatMap((one) => [...this.#exportsOf(one.source, [...importers, source])]);
    return merge([...passedOn, ...this.#membersOf(source)]);
  }
}

function topLevelOf({ tree }: StyleFile): ChildNode[] {
  return tree.type === 'document' ? tree.nodes.flatMap(({ nodes }) => nodes) : tree.nodes;
}

export function withoutFlags(value: string): string {
  return value.replace(/\s*!(default|global)\b/g, '');
}

/** Whether a mixin has this parameter, or a loop this variable. */
export function declares(block: Node, name: string): block is AtRule {
  if (isAtRule(block, /^(mixin|function)$/)) return parametersOf(block).includes(name);
  if (!isAtRule(block, /^(each|for)$/)) return false;
  return list.comma(block.params.split(/\s(?:in|from)\s/)[0] ?? '').includes(name);
}

/** The arguments of an `@include`, or of `@use … with`. Those given by position have no name. */
export function argumentsOf(source: StyleFile, node: AtRule): Slot[] {
  let end = node.params.indexOf('(');
  return listOf(node).map((item) => {
    const [label = '', name = ''] = item.match(/^(\$[\w-]+)\s*:\s*/) ?? [];
    const start = node.params.indexOf(item, end);
    end = start + item.length;
    const offset = paramsOffset(node) + start + label.length;
    return { source, node, name, value: item.slice(label.length), offset, valueOffset: offset };
  });
}

function argumentFor(name: string, mixin: AtRule, calls: Call[]): Binding | undefined {
  const depth = calls.findLastIndex((call) => call.mixin === mixin);
  const call = calls[depth];
  if (!call) return undefined;
  const given = argumentsOf(call.source, call.include);
  const slot =
    given.find((one) => one.name === name) ?? given.filter((one) => !one.name)[parametersOf(mixin).indexOf(name)];
  return slot && { ...slot, name, calls: calls.slice(0, depth) };
}

const calleeOf = ({ params }: AtRule): string => params.match(/^[\w.-]*/)?.[0] ?? '';
const listOf = ({ params }: AtRule): string[] => list.comma(params.match(/\((.*)\)/s)?.[1] ?? '').filter(Boolean);
const parametersOf = (mixin: AtRule): string[] => listOf(mixin).map((item) => item.match(/^\$[\w-]+/)?.[0] ?? '');
const isDefault = (node: ChildNode): boolean => node.type === 'decl' && node.value.includes('!default');

function merge(members: [string, Member][]): Map<string, Member> {
  const merged = new Map<string, Member>();
  for (const [name, member] of members) if (!merged.has(name) || !isDefault(member.node)) merged.set(name, member);
  return merged;
}
