import type { Allowed, ColumnRule, Design, Stated } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import { quoteOf } from '../interpret/clauses.js';
import type { Fact } from '../interpret/fact.js';
import type { Statement } from '../statement.js';
import { cuesOf } from '../words/cues.js';
import { subjectOf } from '../words/names.js';
import { namesOneThing, partsNamed } from '../words/parts.js';
import { allow } from './components.js';
import { ownerOf } from './owner.js';
import { findPhrase, type Sentence } from './sentences.js';

const BASE_UNIT =
  /(?<![\d.])([2-9]|10|12)\s?-?(?:px|pt|point|dp)\s(?:base(?!line)|(?:baseline |spacing |square )?grid|spacing scale|ベース|グリッド|网格|间距(?:节奏|体系|系统)|그리드)/i;
const GRID =
  /(?<![\d.–-])(\d{1,2})\s?-?\s?(?:col(?:umn|umna|onne|una)?s?(?![a-z])|spalten|列|栏|カラム|컬럼)|columns?:\s*(\d{1,2})\b/i;
const TERSE_WIDTH = /(?<![\d.])(\d{3,4})(?:px)?\s?max(?![a-z])/i;
const RATIO =
  /(?:ratio|scale|比率)[\s:(~≈]*(?:of\s)?(1\.\d{1,3})(?![\d.]|\s?(?:r?em|px|[/,]\s?\d))|\b(1\.\d{1,3})\)?\s(?:ratio|(?:type |modular )?scale)/i;
const COLUMNS = String.raw`(single|one|two|three|four|[1-6])[\s-]?(?:col(?:umn)?s?\b|up\b|カラム|列|栏)`;
const BELOW = String.raw`(?:below|under|up to|<|≤):?\s?(\d{3,4})(?:px)?`;
const COUNTS = ['single', 'one', 'two', 'three', 'four'];

export function readLayout(facts: Fact[], sentences: Sentence[]): Design['layout'] {
  const own = facts.filter(({ statement }) => !ownerOf(statement));
  const inLayout = sentences.filter(
    ({ topics }) => /layout|spacing/.test(topics) && !/responsive|components/.test(topics),
  );
  const unit = own.find(
    ({ property, statement, leads }) =>
      leads &&
      (property === 'unit' ||
        (property === 'spacing' && /^(--spacing|unit)$/.test(statement.label) && !statement.text.includes(','))),
  );
  const baseUnit = unit?.stated ?? findPhrase(inLayout, BASE_UNIT, (size) => `${size}px`);
  const gridColumns = findPhrase(inLayout, GRID, (count) => (Number(count) >= 6 ? count : undefined));
  const terse = findPhrase(inLayout, TERSE_WIDTH, (width) => `${width}px`);
  const containerWidth = facts
    .filter(({ statement }) => isOfThePage(statement))
    .flatMap(containerOf)
    .reduce<Allowed | undefined>(allow, terse && [terse]);
  return {
    ...(baseUnit && { baseUnit }),
    ...(containerWidth && { containerWidth }),
    ...(gridColumns && { gridColumns }),
  };
}

/** A component's width is its own, unless the component is the page's container. */
function isOfThePage(statement: Statement): boolean {
  const owner = ownerOf(statement);
  if (statement.path.some(namesOneThing)) return false;
  return !owner || partsNamed(owner.name).includes('container');
}

function containerOf({ property, stated, statement }: Fact): Stated[] {
  const { path, label, text } = statement;
  const isNamed = cuesOf(label).includes('container') || /^(--)?containers?$/i.test(label);
  const isListed =
    /^(width|container)$/.test(cuesOf(path.at(-1) ?? '')[0] ?? '') && cuesOf(path.at(-1) ?? '').includes('container');
  if (!(property === 'container' || isNamed || isListed) || (toPixels(stated.value) ?? 0) < 480) return [];
  if (path.some((name) => cuesOf(name).includes('breakpoint')) || /@media|\(max-width:/.test(text)) return [];
  const isPlain =
    /^(content|page|container|layout|site|)$/.test(subjectOf(label)) &&
    !/approx|up to|about|around|roughly|typically|[~≈]/i.test(text);
  return [{ ...stated, certain: stated.certain && isPlain && (isNamed || !label) }];
}

export function readTypeRatio(sentences: Sentence[]): Stated | undefined {
  return findPhrase(
    sentences.filter(({ topics }) => /typography|font/.test(topics)),
    RATIO,
    (ratio) => ratio,
  );
}

/** "Below 768px: 1 column" is certain. The same words among others may speak of one grid only. */
export function readColumnRules(sentences: Sentence[]): ColumnRule[] {
  const exact = new RegExp(String.raw`^(?:${BELOW}:\s*(?:at most )?${COLUMNS}|${COLUMNS}\s${BELOW})\.?$`, 'i');
  const rows = new Map<string, Sentence>();
  for (const sentence of sentences.filter(({ topics }) => /responsive|breakpoint|layout/.test(topics))) {
    const { file, line } = sentence.statement.source;
    const row = sentence.statement.column === undefined ? undefined : rows.get(`${file}:${line}`);
    const key = sentence.statement.column === undefined ? String(rows.size) : `${file}:${line}`;
    rows.set(key, row ? { ...row, text: `${row.text} ${sentence.statement.text}` } : sentence);
  }
  const rules = [...rows.values()].flatMap(({ text, statement }) =>
    (statement.column === undefined ? text.split(/[,;]/) : [text]).flatMap((clause): ColumnRule[] => {
      const below = new RegExp(BELOW, 'i').exec(clause)?.[1];
      const count = new RegExp(COLUMNS, 'i').exec(clause)?.[1]?.toLowerCase();
      if (!below || !count) return [];
      const columns = Number(count) || Math.max(1, COUNTS.indexOf(count));
      return [
        {
          below: Number(below),
          columns,
          certain: exact.test(text.trim()),
          source: statement.source,
          quote: quoteOf(statement),
        },
      ];
    }),
  );
  return [...new Map(rules.map((rule) => [`${rule.below} ${rule.columns}`, rule])).values()];
}
