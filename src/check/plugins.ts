import { z } from 'zod';
import { type Fault, type Finding, remark } from '../criteria/finding.js';
import type { Rule } from '../criteria/rule.js';
import type { Scene } from '../criteria/scene/scene.js';
import type { View } from '../model/capture.js';
import { InputError } from '../model/errors.js';
import type { Plugin } from '../model/plugin.js';
import { LONGHANDS } from '../model/style.js';
import { describeThrown } from '../model/thrown.js';
import { validate } from '../model/validate.js';
import { designFor, pageFor } from './plugin-view.js';

const words = z.string().trim().min(1);
const gapSchema = z
  .strictObject({
    element: z.unknown(),
    current: words,
    target: words,
    property: z.enum(LONGHANDS, 'expected one of the longhands in "style", such as "padding-top"').optional(),
    fix: words.optional(),
  })
  .refine(({ property, fix }) => property || !fix, { path: ['fix'], message: 'it needs a "property"' });

const pluginRules = new WeakSet<object>();

export function isPlugin(rule: object): boolean {
  return pluginRules.has(rule);
}

/** Wraps a plugin as a `Rule`. */
export function toRule(plugin: Plugin): Rule {
  const judge = (scene: Scene): Finding[] => scene.capture.views.flatMap((view) => findingsAt(view, scene, plugin));
  const rule = { id: plugin.id, criterion: plugin.criterion ?? 'components', weight: 0, judge };
  pluginRules.add(rule);
  return rule;
}

function findingsAt(view: View, scene: Scene, plugin: Plugin): Finding[] {
  const { page, originals } = pageFor(view, scene);
  const { id, severity = 'major' } = plugin;
  const refuse = (what: string): InputError => new InputError(`The rule "${id}" ${what}`);
  let gaps: unknown[] | undefined;
  try {
    const returned = plugin.check(page, designFor(scene, view));
    // An async function that throws must not end the process before the error below is shown.
    if (returned instanceof Promise) returned.catch(() => {});
    if (typeof returned === 'object' && returned?.[Symbol.iterator]) gaps = [...returned];
  } catch (error) {
    throw refuse(`threw at a width of ${view.width}px: ${describeThrown(error)}`);
  }
  if (!gaps) throw refuse('must return a list of gaps or yield them, and cannot be async.');

  return gaps.map((given) => {
    const { current, target, property, fix, ...gap } = validate(gapSchema, given, {
      noun: 'field',
      lead: `The rule "${id}" gave a gap that is not valid. `,
    });
    const element = originals.get(gap.element);
    if (!element) throw refuse('gave a gap whose "element" is not one of the page that it was called with.');
    const blames = property ? [{ property, from: element.style[property], to: fix }] : [];
    const fault: Fault = {
      severity,
      // With a role, an inherited value is changed for this element and not for the whole page.
      role: element.tag,
      // Reports show the rule's id where a gap has no property, and for a plugin the id tells more.
      property: '',
      identity: [property ?? [], current].flat().join('/'),
      current,
      target,
      blames,
      // The place to edit is where a variable is used, and not where it is defined.
      isWrongToken: true,
    };
    return remark({ element, widths: [view.width] }, fault);
  });
}
