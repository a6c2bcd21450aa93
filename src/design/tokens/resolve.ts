import { groupBy, mapValues } from '../../model/collections.js';
import { type Json, toCss } from '../read/css-value.js';
import { at, isGroup, Unknown, warningOf } from '../read/values.js';
import type { Warning } from '../statement.js';
import { fromChannels, withoutWrappedColors } from './colors.js';
import { type Modifier, modified } from './modifiers.js';
import { workedOut } from './sums.js';
import type { FileToken } from './token.js';

/** A token's own value, and the token at the end of its aliases, whose type it has if it states none. */
export interface Worked {
  value: Json;
  origin: FileToken;
}

const ALIAS = /\{([^{}]+)\}|\$([a-z][\w-]*(?:\.[\w-]+)+)/gi;
const LONGEST_CHAIN = 40;
const LONGEST_VALUE = 20_000;

class Unworkable extends Error {}

/** Follows aliases, and works out sums and colour modifiers. */
export class TokenValues {
  /** The tokens that another one refers to. */
  readonly used = new Set<FileToken>();
  private readonly byId: Map<string, FileToken>;
  private readonly byLastKey: Map<string | undefined, FileToken[]>;
  private readonly known = new Map<FileToken, Worked | Unworkable>();
  private readonly chain: FileToken[] = [];

  constructor(
    tokens: FileToken[],
    private readonly warnings: Warning[],
  ) {
    this.byId = new Map(tokens.map((token) => [token.id, token]));
    this.byLastKey = groupBy(tokens, ({ id }) => id.split('.').at(-1));
  }

  /** Undefined, with a warning, for a value that can't be worked out. An alias of a name from elsewhere stays. */
  of(token: FileToken): Worked | undefined {
    try {
      return this.workOut(token);
    } catch (error) {
      if (!(error instanceof Unworkable)) throw error;
      this.warnings.push({ message: error.message, source: token.source });
      return undefined;
    }
  }

  private workOut(token: FileToken): Worked {
    const known = this.known.get(token);
    if (known instanceof Unworkable) throw known;
    if (known) return known;
    if (this.chain.length > LONGEST_CHAIN)
      throw new Unworkable(`References are chained more than ${LONGEST_CHAIN} deep.`);
    if (this.chain.includes(token)) {
      const cycle = [...this.chain.slice(this.chain.indexOf(token)), token];
      throw new Unworkable(`References form a cycle: ${cycle.map(({ id }) => id).join(' → ')}.`);
    }
    this.chain.push(token);
    try {
      const worked = { value: this.modify(this.filled(token.value, token), token), origin: this.originOf(token) };
      if (JSON.stringify(worked.value).length > LONGEST_VALUE)
        throw new Unworkable(`The value of "${token.id}" is too long.`);
      this.known.set(token, worked);
      return worked;
    } catch (error) {
      if (error instanceof Unworkable) this.known.set(token, error);
      throw error;
    } finally {
      this.chain.pop();
    }
  }

  private originOf(token: FileToken): FileToken {
    const [first] = typeof token.value === 'string' ? token.value.matchAll(ALIAS) : [];
    const target = first && this.find(first[1] ?? first[2] ?? '', token);
    return target ? this.workOut(target).origin : token;
  }

  private filled(value: Json | null, user: FileToken): Json {
    if (value === null) throw new Unworkable(`"${user.id}" has no value.`);
    if (value instanceof Unknown) throw new Unworkable(warningOf(value).message);
    if (Array.isArray(value)) return value.map((item) => this.filled(item, user));
    // A `$ref` to a whole token stands for its value.
    if (typeof value === 'object' && value.$value) return this.filled(value.$value, user);
    if (typeof value === 'object') return fromChannels(mapValues(value, (part) => this.filled(part, user)));
    const text = String(value).trim();
    const [first] = text.matchAll(ALIAS);
    if (first?.[0] === text) return this.valueNamed(first[1] ?? first[2] ?? '', user) ?? text;
    const filled = text.replace(ALIAS, (written, braced?: string, dollared?: string) => {
      const found = this.valueNamed(braced ?? dollared ?? '', user);
      const css = found === undefined ? written : toCss(found);
      const missing = /\{([^{}]+)\}/.exec(css)?.[1];
      if (missing) throw new Unworkable(`"${missing}" is referred to, but not defined.`);
      return css;
    });
    return workedOut(withoutWrappedColors(filled));
  }

  /** A name may go on into the value, as in `{text.body.fontSize}`. */
  private valueNamed(name: string, user: FileToken): Json | undefined {
    const token = this.find(name, user);
    if (token) this.used.add(token);
    if (token) return this.workOut(token).value;
    const [, owner, part = ''] = /^(.+)\.([^.]+)$/.exec(name) ?? [];
    return owner ? (at(this.valueNamed(owner, user), part) as Json | undefined) : undefined;
  }

  /** Style Dictionary 3 ends a name in `.value`. Figma's plugins add a collection's name to it, or leave one out. */
  private find(name: string, user: FileToken): FileToken | undefined {
    const id = name.trim().replace(/(\.\$root)?(\.\$?value)?$/, '');
    const exact = this.byId.get(name) ?? this.byId.get(id);
    if (exact) return exact;
    const near = (this.byLastKey.get(id.split('.').at(-1)) ?? []).filter(
      (token) =>
        token !== user && (token.id.endsWith(`.${id}`) || (token.id.includes('.') && id.endsWith(`.${token.id}`))),
    );
    const beside = near.filter(({ keys }) => keys[0] === user.keys[0]);
    return near.length === 1 ? near[0] : beside.length === 1 ? beside[0] : undefined;
  }

  private modify(value: Json, token: FileToken): Json {
    // Style Dictionary's users give a colour its opacity beside its value.
    const alpha = /^[\d.]+$/.test(String(token.node.alpha)) ? { type: 'alpha', value: token.node.alpha } : undefined;
    const written = at(token.node, '$extensions', 'studio.tokens', 'modify') ?? alpha;
    if (!isGroup(written)) return value;
    const modifier: Modifier = mapValues(written, (part) => toCss(this.filled(part as Json, token)));
    const color = modified(toCss(value), modifier);
    if (color) return color;
    throw new Unworkable(
      `The modifier of "${token.id}" can't be worked out: ${modifier.type} ${toCss(value)} by ${modifier.value} in ${modifier.space}.`,
    );
  }
}
