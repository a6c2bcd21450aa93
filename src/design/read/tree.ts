import { isAlias, isMap, isScalar, isSeq, type Node, type YAMLMap } from 'yaml';
import { InputError } from '../../model/errors.js';
import type { Location } from '../../model/location.js';
import type { Origin, Reading, Statement } from '../statement.js';
import { countWords } from '../words/pattern.js';
import { type Json, toCss } from './css-value.js';
import { type Parsed, parseYaml } from './yaml.js';

const DEEPEST = 24;
const MOST_ALIASED_NODES = 10_000;
const DESCRIBES = /^\$?(description|comment|usage|use|role|notes?)$/i;
const BOOKKEEPING = /^(id|key|slug|type|resolvedType|scopes)$/;

/** What a node takes from the nodes around it. */
type Context = Pick<Statement, 'column' | 'note' | 'mark' | 'source'> & { keys: string[] };

/** One statement for each value of YAML or JSON that a person wrote. The files of token tools are read in tokens/. */
export function readTree(text: string, origin: Origin, start: Location): Reading {
  const reading: Reading = { statements: [], warnings: [] };
  for (const parsed of parseYaml(text, start, reading.warnings)) {
    const tree = new Tree(parsed, origin, reading.statements);
    tree.read(tree.follow(parsed.document.contents, start), { keys: [], source: start });
  }
  return reading;
}

function isChannels(map: YAMLMap): boolean {
  return map.items.length <= 4 && ['r', 'g', 'b'].every((key) => /^[\d.]+$/.test(String(map.get(key))));
}

function isEffectStyle(map: YAMLMap): boolean {
  return map.hasIn(['effects', 0, 'offset']);
}

class Tree {
  private readonly anchors = new Map<string, Node>();
  private readonly seen = new Set<Node>();
  private repeats = 0;

  constructor(
    private readonly parsed: Parsed,
    private readonly origin: Origin,
    private readonly statements: Statement[],
  ) {}

  /** The node itself, or the one that it is an alias of. */
  follow(item: unknown, { file }: Location): Node | undefined {
    const node = isAlias(item) ? this.anchors.get(item.source) : (item as Node | null);
    if (node?.anchor) this.anchors.set(node.anchor, node);
    if (node && this.anchors.size > 0 && this.seen.has(node) && ++this.repeats > MOST_ALIASED_NODES) {
      throw new InputError(`${file}: its YAML aliases expand to more than ${MOST_ALIASED_NODES} values.`);
    }
    if (node) this.seen.add(node);
    return node ?? undefined;
  }

  read(node: Node | undefined, context: Context): void {
    if (context.keys.length > DEEPEST)
      throw new InputError(`${context.source.file}: keys are nested more than ${DEEPEST} deep.`);
    if (isScalar(node)) this.add(String(node.value ?? ''), context, node.comment ?? undefined);
    else if (isMap(node) && (isChannels(node) || isEffectStyle(node)))
      this.readToken(this.toJson(node, context), context);
    else if (isMap(node)) this.readMap(node, context);
    else if (
      isSeq(node) &&
      node.items.length === 2 &&
      context.keys.at(-2) === 'fontSize' &&
      this.origin !== 'front-matter'
    )
      this.readSizePair(
        node.items.map((item) => this.toJson(item, context)),
        context,
      );
    else if (
      isSeq(node) &&
      node.items.every(isScalar) &&
      !node.items.some(({ value }) => countWords(String(value)) > 4)
    ) {
      this.add(toCss(this.toJson(node, context), context.keys.at(-1)), context);
    } else if (isSeq(node)) {
      node.items.forEach((item, index) => {
        const child = this.follow(item, context.source);
        const name = isMap(child) ? child.get('name') : undefined;
        const source = this.parsed.locate(child?.range?.[0] ?? 0);
        this.read(child, { ...context, source, keys: [...context.keys, String(name ?? index + 1)] });
      });
    }
  }

  private readMap(map: YAMLMap, outer: Context): void {
    const text = (key: string): string | undefined =>
      typeof map.get(key) === 'string' ? String(map.get(key)) : undefined;
    const valueKey = ['$value', 'value', 'hex'].find((key) => map.has(key) && !map.hasIn([key, '$value']));
    const context: Context = {
      ...outer,
      column: text('$type') ?? (valueKey && text('type')) ?? outer.column,
      note: text('$description') ?? (valueKey && ['description', 'role', 'usage'].map(text).find(Boolean)),
      mark: (text('$deprecated') ?? 'false') !== 'false' ? 'retired' : outer.mark,
    };
    if (valueKey) this.readToken(this.toJson(map.has('unit') ? map : map.get(valueKey, true), context), context);
    else if (map.has('$ref')) this.readToken(this.toJson(map, context), context);

    const isListed = outer.keys.length > 0 && text('name') === outer.keys.at(-1);
    for (const { key, value } of map.items) {
      const name = isScalar(key) ? String(key.value).slice(0, 120) : '';
      const skipped = valueKey ? !/^(light|dark)$/.test(name) : name.startsWith('$') && name !== '$root';
      if (skipped || (isListed && (name === 'name' || (BOOKKEEPING.test(name) && !isMap(value))))) continue;
      const source = this.parsed.locate((key as Node | null)?.range?.[0] ?? 0);
      const keys = /^(<<|\$root)$/.test(name) ? context.keys : [...context.keys, name];
      const child = this.follow(value, source);
      if (child !== map) this.read(child, { ...context, note: undefined, keys, source });
    }
  }

  /** Tailwind's `sm: ['14px', '20px']` and `sm: ['14px', { lineHeight: '20px' }]`. */
  private readSizePair([size = '', rest = '']: Json[], context: Context): void {
    const parts = { fontSize: size, ...(typeof rest === 'string' ? { lineHeight: rest } : rest) };
    for (const [property, value] of Object.entries(parts)) {
      this.add(toCss(value as Json), { ...context, keys: context.keys.with(-2, property) });
    }
  }

  private readToken(value: Json, context: Context): void {
    const css = toCss(value, context.column ?? context.keys.at(-1));
    if (css || typeof value !== 'object') this.add(css, context);
    else {
      for (const [key, part] of Object.entries(value)) {
        this.readToken(part, { ...context, column: undefined, keys: [...context.keys, key] });
      }
    }
  }

  private toJson(item: unknown, context: Context, depth = 0): Json {
    const node = depth < DEEPEST ? this.follow(item, context.source) : undefined;
    const inner = (child: unknown): Json => this.toJson(child, context, depth + 1);
    if (isSeq(node)) return node.items.map(inner);
    if (isMap(node)) return Object.fromEntries(node.items.map(({ key, value }) => [String(key), inner(value)]));
    return isScalar(node) ? String(node.value ?? '') : '';
  }

  private add(value: string, { keys, note, column, mark, source }: Context, comment?: string): void {
    const label = keys.at(-1) ?? '';
    const isSentence = DESCRIBES.test(label) || (countWords(value.split(' or ')[0] ?? '') > 6 && !/[,(]/.test(value));
    const origin = isSentence ? 'prose' : this.origin;
    const text = value.replace(/\s+/g, ' ').trim().slice(0, 3000);
    const common = {
      path: keys.slice(0, -1),
      label,
      column,
      note: note ?? comment?.trim(),
      origin,
      mark,
      source,
    };
    for (const one of origin === 'front-matter' && keys.length > 1 ? text.split(' or ') : [text])
      this.statements.push({ ...common, text: one });
  }
}
