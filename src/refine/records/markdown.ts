import { formatCritic } from '../../report/critic.js';
import { excusedLines } from '../../report/excused.js';
import { countGaps, formatConditions, gapLine } from '../../report/gaps.js';
import { formatQuote } from '../../report/origin.js';
import {
  brokenTestsTitle,
  type PageResult,
  pagesOf,
  type SharedGap,
  shareGaps,
  shareNotices,
} from '../../report/run.js';
import { fenced, formatScore, inline, plain, someOf } from '../../report/text.js';
import { failsDespiteScore, formatScope } from '../../report/verdict.js';
import { leftoverSections } from '../leftovers.js';
import type { AssertionOutcome, Outcome } from '../outcome.js';
import { stateLabel } from './progress.js';

const LISTED = { gaps: 30, pages: 20 };
const INDENT = ' '.repeat(9);

/** The text of APPROVED.md or FAILED.md. */
export function outcomeMarkdown(outcome: Outcome): string {
  const { reason, next, assertions, edited, notes, brokenTests = [] } = outcome;
  const pages = pagesOf(outcome);
  const gaps = shareGaps(pages);
  const onPages = (on: PageResult[]): string =>
    pages.length > 1
      ? `on ${someOf(
          on.map(({ title }) => title),
          LISTED.pages,
        )}`
      : '';
  const open = gaps.map((shared) => gapEntry(shared, onPages(shared.pages)));
  const excused = excusedLines(pages).map(({ line, pages: on }) => entry(line, [onPages(on)]));
  const notices = shareNotices(pages).map(({ notice, pages: on }) => entry(notice, [onPages(on)]));
  const broken = brokenTests.map(({ title, error }) => `${title}: ${error}`);
  const table = ['| Assertion | State | Gate | Score by round |', '|---|---|---|---|', ...assertions.map(tableRow)];
  const opinions = assertions.flatMap(({ title, result }) =>
    result?.critic ? [plain(title), ...formatCritic(result.critic)].join('\n') : [],
  );
  const sections = [
    `# ${stateLabel(outcome)}\n\n${inline(reason)}`,
    assertions.length > 0 && table.join('\n'),
    broken.length > 0 && `## ${brokenTestsTitle(brokenTests)}\n\n${list(broken)}`,
    edited.length > 0 && `## Edited\n\n${list(edited)}`,
    ...leftoverSections(outcome),
    notes.length > 0 && `## Notes\n\n${list(notes)}`,
    open.length > 0 && `## Open gaps (${countGaps(gaps.map(({ gap }) => gap))})\n\n${block(open)}`,
    excused.length > 0 && `## Known and waived gaps\n\n${block(excused)}`,
    notices.length > 0 && `## Notices\n\n${block(notices)}`,
    opinions.length > 0 && `## Critic\n\n${fenced(opinions.join('\n\n'))}`,
    `## Next step\n\n${inline(next ?? (edited.length > 0 ? 'Review the edits and commit them.' : 'None.'))}`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

function gapEntry({ gap, pages }: SharedGap, onPages: string): string {
  const conditions = formatConditions(gap, pages[0]?.result.widths ?? []);
  return entry(`${gap.severity.padEnd(7)}  ${gapLine(gap)}`, [conditions, formatQuote(gap), onPages]);
}

function entry(line: string, details: string[]): string {
  return [line, ...details.filter(Boolean).map((detail) => INDENT + detail)].join('\n');
}

function block(entries: string[]): string {
  const rest = entries.length - LISTED.gaps;
  return fenced(entries.slice(0, LISTED.gaps).join('\n')) + (rest > 0 ? `\n\nreport.html has ${rest} more.` : '');
}

function list(items: string[]): string {
  return items.map((item) => `- ${inline(item)}`).join('\n');
}

function tableRow(assertion: AssertionOutcome): string {
  const { title, result, failOn, scores } = assertion;
  const trail = scores.map(({ score, undone }) => formatScore(score) + (undone ? ' (undone)' : '')).join(' → ');
  const aside = (text = ''): string => text && ` (${inline(text)})`;
  const cells = [
    [title, result && formatScope({ title, result })].flatMap((text) => (text ? inline(text) : [])).join(' · '),
    stateLabel(assertion) + aside(result && failOn && failsDespiteScore({ result, failOn })),
    result ? formatScore(result.gate) : '',
    trail,
  ];
  return `| ${cells.join(' | ')} |`;
}
