import type { JSHandle } from '@playwright/test';
import type Axe from 'axe-core';
import type { Session } from '../capture/session.js';
import { remark } from '../criteria/finding.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { Judgement } from '../criteria/score.js';

/** Runs axe-core at the page's own width. Its findings leave the score alone, and the serious ones block. */
export async function runAxe(session: Session, { capture, widest }: Scene): Promise<Judgement> {
  const { remote, ownWidth: width } = session;
  await session.resize(width);

  const { source } = (await import('axe-core')).default;
  // It would register with the page's module loader, and leave a global behind.
  const script = `((define, module) => {
    const theirs = window.axe;
    ${source};
    const ours = window.axe;
    if (theirs) window.axe = theirs; else delete window.axe;
    return ours;
  })()`;
  const handle: JSHandle = await remote.guard('loading axe-core', () => remote.frame.evaluateHandle(script));
  const violations = await remote.ask(
    async (probe, axe: typeof Axe) => {
      const context = { include: [probe.root()], exclude: probe.excluded() };
      const results = await axe.run(context, {
        iframes: false,
        preload: false,
        elementRef: true,
        resultTypes: ['violations'],
      });
      return results.violations.map(({ id, impact, help, nodes }) => ({
        id,
        impact,
        help,
        ids: nodes.flatMap(({ element }) => (element ? [probe.idOf(element)] : [])),
      }));
    },
    handle as unknown as typeof Axe,
  );
  await handle.dispose();

  const seen = new Map(
    capture.views.flatMap(({ elements }) => elements.map((element) => [element.id, element] as const)),
  );
  const findings = violations.flatMap(({ id: rule, impact, help, ids }) =>
    ids.map((id) => {
      const severity = impact === 'serious' || impact === 'critical' ? 'blocker' : 'minor';
      const element = seen.get(id) ?? { ...widest.root, id };
      return remark({ element, widths: [width] }, { severity, property: '', current: rule, target: help, blames: [] });
    }),
  );
  return { rule: { id: 'axe', criterion: 'components', weight: 0 }, findings };
}
