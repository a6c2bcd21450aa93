import { fileURLToPath } from 'node:url';
import type { Browser } from '@playwright/test';
import type { Target } from '../capture/target.js';
import type { Consultation } from '../critic/critic.js';
import { hashOf } from '../critic/text.js';
import { chooseTier } from '../critic/tiers.js';
import { isLoopback } from '../model/address.js';
import type { CriticReport } from '../model/critic.js';
import { InputError } from '../model/errors.js';
import { unhosted } from '../model/hosted.js';
import { pathFrom } from '../model/paths.js';
import { BLANK_PAGE_RULE, type DesignResult } from '../model/result.js';
import type { Inspection } from './inspect.js';
import { decide } from './verdict.js';

const ACCESSIBILITY_RULES = ['contrast', 'focus-ring', 'touch-target'];

/** How whoever runs a check wants the critic to behave. The option `critic` decides whether it runs. */
export interface CriticMode extends Partial<Pick<Consultation, 'host' | 'surface' | 'isInLoop' | 'signal'>> {
  /** What the design was loaded from, which for a text is the only copy of its prose. */
  source?: unknown;
  updateBaseline?: boolean;
  /** Starts the browser that draws a model's mock-ups. */
  launchSealed(): Promise<Browser>;
}

/** Adds the critic's opinion to a result, if it was asked for. It can withhold a pass, and changes no score or gap. */
export async function addCritic(
  result: DesignResult,
  target: Target,
  inspection: Inspection,
  { source, launchSealed, ...mode }: CriticMode,
): Promise<DesignResult> {
  const { design, settings, root } = inspection;
  const option = settings.critic;
  if (!option) return result;
  const { consult, standBy } = await import('../critic/critic.js');
  const isBlank = result.gaps.some(({ rule }) => rule === BLANK_PAGE_RULE);
  const finish = (critic: CriticReport): DesignResult => decide({ ...result, critic }, settings.failOn);
  if (!result.pass && (mode.isInLoop || isBlank)) return finish(standBy(option));

  const [{ intentOf }, { shoot, shootMockUp }] = await Promise.all([
    import('../critic/intent.js'),
    import('../critic/shoot.js'),
  ]);
  const screens = await shoot(target, settings);
  if (screens.length === 0) throw new InputError(`${target.locator} is hidden at the widths that the critic is shown.`);
  const intent = await intentOf(design, typeof source === 'string' ? source : undefined);
  // A model's mock-ups need a browser without a network. It starts first, so that a failure wastes no paid call.
  const browser = chooseTier(option, true).tier === 'redesign' ? await launchSealed() : undefined;
  const report = await consult({
    ...mode,
    root,
    option,
    screens,
    intent,
    surface: mode.surface ?? surfaceOf(target, root),
    host: mode.host ?? { say: console.error },
    isSound: result.pass,
    accessibility: accessibilityOf(result, settings.accessibility),
    render: browser ? (html) => shootMockUp(browser, html) : undefined,
  }).finally(() => browser?.close());
  return finish(report);
}

/** The page's name in the critic's record, the same on every machine. The record is committed, so a query is hashed. */
function surfaceOf({ page, locator }: Target, root: string): string {
  const url = new URL(unhosted(page.url()));
  const place =
    url.protocol === 'file:' ? pathFrom(root, fileURLToPath(url)) : `${isLoopback(url) ? '' : url.host}${url.pathname}`;
  const rest = url.search + url.hash;
  return [place + (rest && `?${hashOf(rest).slice(0, 6)}`), locator ?? []].flat().join(' › ');
}

function accessibilityOf({ gaps }: DesignResult, hasAxe = false): string {
  const axe = gaps.filter(({ rule }) => rule === 'axe');
  const serious = axe.filter(({ severity }) => severity === 'blocker').length;
  const own = ACCESSIBILITY_RULES.flatMap((name) => {
    const count = gaps.filter(({ rule }) => rule === name).length;
    return count > 0 ? `${name}: ${count}` : [];
  });
  return [hasAxe ? `axe: ${serious} serious, ${axe.length - serious} other` : 'axe not run', ...own].join('; ');
}
