import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { isOnServer } from '../model/address.js';
import type { Location } from '../model/location.js';
import type { Gap, Occurrence, Severity } from '../model/result.js';
import { formatConditions } from './gaps.js';
import { formatQuote } from './origin.js';
import { Repository } from './repository.js';
import { INSTALLED_RULES, pointToRules, summaryOf } from './rule-docs.js';
import { formatDispute, gapSentence, pagesOf, type RunOutcome, shareGaps } from './run.js';
import { plain, someOf } from './text.js';

const SCHEMA = 'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const LEVELS: Record<Severity, string> = { blocker: 'error', major: 'warning', minor: 'note' };
/** GitHub's code scanning refuses a run with more. */
const MOST_RESULTS = 25_000;
const NAMED_PAGES = 20;

/** SARIF 2.1.0, with a result for each declaration of each open gap, worst first. */
export function formatSarif(outcome: RunOutcome, root: string): string {
  const { name, version } = createRequire(import.meta.url)('../../package.json');
  const repository = new Repository(root);
  const gaps = shareGaps(pagesOf(outcome));
  const rules = new Map(gaps.map(({ gap }) => [ruleId(gap), ruleOf(gap)]));

  const results = gaps.flatMap(({ gap, pages }) => {
    const titles = someOf(
      pages.map(({ title }) => title),
      NAMED_PAGES,
    );
    const what = `${gapSentence(gap)} ${formatConditions(gap, pages[0]?.result.widths ?? [])}`.trimEnd();
    const remarks = [gap.quote && `The design says: ${formatQuote(gap)}`, formatDispute(outcome, gap)].filter(Boolean);
    const urls = pages.flatMap(({ result: { url } }) => (url && isOnServer(url) ? url : [])).slice(0, NAMED_PAGES);
    const properties = {
      gap: gap.id,
      severity: gap.severity,
      widths: gap.widths,
      theme: gap.theme,
      pages: pages.length,
      urls,
    };
    const seen = new Map<string | undefined, number>();
    return (gap.occurrences.length > 0 ? gap.occurrences : [undefined]).map((occurrence) => {
      // GitHub's code scanning refuses the whole file if one result has no place.
      const place = repository.placeOf(gap, occurrence) ?? repository.anyPlace;
      const ordinal = (seen.get(place?.file) ?? 0) + 1;
      seen.set(place?.file, ordinal);
      const note = occurrence?.note ? `; ${plain(occurrence.note)}` : '';
      const fingerprint = hash([gap.id, place?.file, ordinal]);
      return {
        ruleId: ruleId(gap),
        level: gap.severity === 'blocker' && gap.advisory ? LEVELS.major : LEVELS[gap.severity],
        message: { text: literal([`${what}${note}. In ${titles}.`, ...remarks].join(' ')) },
        locations: place || occurrence ? [locationOf(place, occurrence)] : [],
        // GitHub reads only the second. Its own hash of the line would make one alert of all the gaps there.
        partialFingerprints: { 'designGap/v1': fingerprint, primaryLocationLineHash: fingerprint },
        properties,
      };
    });
  });

  const run = {
    tool: { driver: { name, version, rules: [...rules.values()] } },
    invocations: [{ executionSuccessful: !['ERROR', 'BLOCKED'].includes(outcome.state) }],
    columnKind: 'utf16CodeUnits',
    results: results.slice(0, MOST_RESULTS),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: '2.1.0', runs: [run] }, null, 2)}\n`;
}

function ruleId({ criterion, rule }: Gap): string {
  return `${criterion}/${rule}`;
}

function ruleOf(gap: Gap): object {
  const text = `The page departs from its design in ${gap.criterion}: ${gap.rule.replaceAll('-', ' ')}.`;
  const advice = 'Change the value to the target in the message. To keep it, accept the gap in a baseline or waive it.';
  return {
    id: ruleId(gap),
    shortDescription: { text },
    fullDescription: { text: `${text} Each result gives the value on the page, and the one that the design asks for.` },
    help: {
      text: [summaryOf(gap.rule), advice, pointToRules([gap], INSTALLED_RULES)].filter(Boolean).join(' '),
    },
    properties: { tags: ['design', gap.criterion] },
  };
}

function locationOf(place?: Location, occurrence?: Occurrence): object {
  return {
    physicalLocation: place && {
      artifactLocation: { uri: place.file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
      region: { startLine: place.line, startColumn: place.column ?? 1, endLine: place.line },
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
