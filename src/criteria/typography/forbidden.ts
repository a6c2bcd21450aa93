import type { TextProperty } from '../../model/design.js';
import { compareText, TEXT_GROUPS } from '../compare/text.js';
import { blockerIfCertain, remark } from '../finding.js';
import type { Rule } from '../rule.js';
import { closest, headingLevelOf } from '../scene/elements.js';
import { isTypeset } from './scales.js';

export const forbiddenType: Rule = {
  id: 'forbidden-type',
  criterion: 'typography',
  weight: 0,
  *judge(scene) {
    for (const ban of scene.design.forbidden) {
      const property = (Object.keys(TEXT_GROUPS) as TextProperty[]).find((name) => TEXT_GROUPS[name] === ban.group);
      if (!property) continue;
      const others = scene.tokens(ban.group).filter(({ value }) => value !== ban.value);

      const onlyBan = [ban];
      for (const appearance of scene.appearances) {
        const { element, width } = appearance;
        if (
          !isTypeset(element) ||
          (ban.only === 'heading' && !closest(element, (above) => headingLevelOf(above) !== undefined))
        )
          continue;
        const sample = { element, style: element.style, width };
        const banned = compareText(property, sample, onlyBan, scene);
        if (banned?.fit !== 'exact') continue;
        const instead = compareText(property, sample, others, scene);
        if (instead?.fit === 'exact') continue;
        yield remark(appearance, {
          severity: blockerIfCertain(ban),
          role: 'forbidden',
          property,
          current: banned.current,
          target: instead?.target ?? 'another value',
          stated: { name: instead?.stated.name, source: ban.source, quote: ban.quote },
          isGuess: !ban.certain,
          blames: instead?.blames ?? [{ property, from: element.style[property] }],
        });
      }
    }
  },
};
