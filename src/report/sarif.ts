import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import type { Location } from '../model/location.js';
import type { Gap, Occurrence, Severity } from '../model/result.js';
import { Repository } from './repository.js';
import { gapSentence, pagesOf, type RunOutcome, shareGaps } from './run.js';
import { plain, someOf } from './text.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS: Record<Severity, string> = { blocker: 'error', major: 'warning', minor: 'note' };

/** SARIF 2.1.0, with a result for each declaration of each open gap. */
export function formatSarif(outcome: RunOutcome, root: string): string {
  const { name, version } = createRequire(import.meta.url)('../../package.json');
  const repository = new Repository(root);
  const gaps = shareGaps(pagesOf(outcome));
  const rules = new Map(gaps.map(({ gap }) => [ruleId(gap), ruleOf(gap)]));

  const results = gaps.flatMap(({ gap, pages }) => {
    const titles = someOf(pages.map(({ title }) => title));
    const seen = new Map<string | undefined, number>();
    return (gap.occurrences.length > 0 ? gap.occurrences : [undefined]).map((occurrence) => {
      // GitHub's code scanning refuses the whole file if one result has no place.
      const place = repository.placeOf(gap, occurrence) ?? repository.anyPlace;
      const ordinal = (seen.get(place?.file) ?? 0) + 1;
      seen.set(place?.file, ordinal);
      const note = occurrence?.note ? `; ${plain(occurrence.note)}` : '';
      return {
        ruleId: ruleId(gap),
        level: LEVELS[gap.severity],
        message: { text: literal(`${gapSentence(gap)}${note}. In ${titles}.`) },
        locations: place || occurrence ? [locationOf(place, occurrence)] : [],
        partialFingerprints: { 'designGap/v1': hash([gap.id, place?.file, ordinal]) },
        properties: { gap: gap.id, severity: gap.severity, widths: gap.widths, pages: pages.length },
      };
    });
  });

  const run = {
    tool: { driver: { name, version, rules: [...rules.values()] } },
    invocations: [{ executionSuccessful: !['ERROR', 'BLOCKED'].includes(outcome.state) }],
    columnKind: 'utf16CodeUnits',
    results,
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2)}\n`;
}

function ruleId({ criterion, rule }: Gap): string {
  return `${criterion}/${rule}`;
}

function ruleOf(gap: Gap): object {
  const text = `The page departs from its design in ${gap.criterion}: ${gap.rule.replaceAll('-', ' ')}.`;
  return { id: ruleId(gap), shortDescription: { text }, properties: { tags: ['design', gap.criterion] } };
}

function locationOf(place?: Location, occurrence?: Occurrence): object {
  return {
    physicalLocation: place && {
      artifactLocation: { uri: place.file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
      region: { startLine: place.line, startColumn: place.column },
    },
    logicalLocations: occurrence && [{ name: occurrence.selector, kind: 'element' }],
  };
}

/** In a SARIF message braces make a placeholder, and square brackets a link. */
function literal(text: string): string {
  return text.replace(/[{}]/g, '$&$&').replace(/[\\[\]]/g, '\\$&');
}

function hash(parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
