import { isAlias, isMap, isScalar, isSeq, type Node } from 'yaml';
import { InputError } from '../../model/errors.js';
import { type DesignFile, openFileSync } from '../file.js';
import { merged, put, type Values } from '../read/values.js';
import { type Parsed, parseYaml } from '../read/yaml.js';
import type { Warning } from '../statement.js';

const DEEPEST = 24;
const MOST_ALIASED_NODES = 10_000;
const MOST_FILES = 500;

/** The JSON and YAML files of one design, each parsed once into values that know their lines. */
export class Documents {
  readonly warnings: Warning[] = [];
  private readonly parsed = new Map<string | DesignFile, Values>();

  /** Absolute paths. */
  get files(): string[] {
    return [...this.parsed.keys()].filter((key) => typeof key === 'string');
  }

  valuesOf(file: DesignFile): Values {
    const known = this.parsed.get(file.path ?? file);
    if (known) return known;
    if (this.parsed.size >= MOST_FILES)
      throw new InputError(`${file.name} is one of more than ${MOST_FILES} files, which is the limit for a design.`);
    const blocks = parseYaml(file.text, { file: file.name, line: 1 }, this.warnings).map(toValues);
    const values = blocks.length === 1 && Array.isArray(blocks[0]) ? (blocks[0] as unknown as Values) : merged(blocks);
    this.parsed.set(file.path ?? file, values);
    return values;
  }

  open(path: string, from: DesignFile): { file: DesignFile; values: Values } {
    const file = openFileSync(path, from.root ?? '.');
    return { file, values: this.valuesOf(file) };
  }
}

/** Every scalar is a string, as it was written. */
function toValues({ document, locate }: Parsed): unknown {
  const { file } = locate(0);
  const anchors = new Map<string, Node>();
  let repeats = 0;
  const convert = (item: unknown, depth: number, isRepeat: boolean): unknown => {
    if (depth > DEEPEST) throw new InputError(`${file}: keys are nested more than ${DEEPEST} deep.`);
    if (isRepeat && ++repeats > MOST_ALIASED_NODES)
      throw new InputError(`${file}: its YAML aliases expand to more than ${MOST_ALIASED_NODES} values.`);
    if (isAlias(item)) return convert(anchors.get(item.source), depth, true);
    const node = item as Node | null | undefined;
    const group = isSeq(node) ? [] : {};
    const add = (key: string, place: unknown, value: unknown): void =>
      put(group, key, convert(value, depth + 1, isRepeat), locate((place as Node | null)?.range?.[0] ?? 0));
    if (isSeq(node)) for (const [index, value] of node.items.entries()) add(String(index), value, value);
    if (isMap(node)) for (const { key, value } of node.items) add(String(isScalar(key) && key.value), key, value);
    if (node?.anchor) anchors.set(node.anchor, node);
    if (!isSeq(node) && !isMap(node)) return isScalar(node) ? String(node.value ?? '') : '';
    if (!('<<' in group)) return group;
    const { '<<': _, ...own } = merged([group['<<'], group].flat(), () => true);
    return own;
  };
  return convert(document.contents, 0, false);
}
