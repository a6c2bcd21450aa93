import { judgeInstances } from '../identity/deviations.js';
import type { Rule } from '../rule.js';

export const componentColors: Rule = {
  id: 'component-color',
  criterion: 'colors',
  weight: 1,
  judge: (scene) => judgeInstances(scene, (property) => property.endsWith('color')),
};
