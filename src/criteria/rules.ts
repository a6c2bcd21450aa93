import { canvas } from './colors/canvas.js';
import { componentColors } from './colors/components.js';
import { contrast } from './colors/contrast.js';
import { forbiddenColors } from './colors/forbidden.js';
import { palette } from './colors/palette.js';
import { roleColors } from './colors/roles.js';
import { focusRing } from './components/focus-ring.js';
import { partStyles } from './components/parts.js';
import { presence } from './components/presence.js';
import { headingOrder, nesting } from './components/structure.js';
import { componentStyles, componentVariants } from './components/variants.js';
import { forInterface } from './for-interface.js';
import { fontNames } from './health/font-names.js';
import { missingContent } from './health/missing-content.js';
import { failedStylesheets } from './health/stylesheets.js';
import { undefinedVariables } from './health/undefined-variables.js';
import { unreadableText } from './health/unreadable-text.js';
import { alignment } from './layout/alignment.js';
import { container } from './layout/container.js';
import { tokenDrift } from './layout/drift.js';
import { bannedEffects } from './layout/effects.js';
import { gridColumns } from './layout/grid.js';
import { radius } from './layout/radius.js';
import { shadows } from './layout/shadows.js';
import { spacing } from './layout/spacing.js';
import { animatedProperties } from './motion/animated.js';
import { reducedMotion } from './motion/reduced-motion.js';
import { durations, easings } from './motion/scales.js';
import { stagger } from './motion/stagger.js';
import { transitions } from './motion/transitions.js';
import { breakpoints } from './responsive/breakpoints.js';
import { brokenLayout } from './responsive/broken-layout.js';
import { columns } from './responsive/columns.js';
import { touchTargets } from './responsive/touch-targets.js';
import type { Rule } from './rule.js';
import { bodyStyle } from './typography/body.js';
import { fontFiles } from './typography/font-files.js';
import { forbiddenType } from './typography/forbidden.js';
import { headingStyles } from './typography/headings.js';
import { typeRatio } from './typography/ratio.js';
import { fontFamilies, fontSizes, fontWeights, letterSpacings, lineHeights } from './typography/scales.js';

/** Is each value that the page uses in the design? */
export const SCALE_RULES: Rule[] = [
  forbiddenColors,
  palette,
  forbiddenType,
  fontFamilies,
  fontSizes,
  fontWeights,
  lineHeights,
  letterSpacings,
  spacing,
  radius,
  shadows,
  durations,
  easings,
].map(forInterface);

/** Is each component what the design makes it? */
export const COMPONENT_RULES: Rule[] = [componentColors, componentStyles, componentVariants, transitions, focusRing];

/** Does the page work at all? They need nothing of the design. */
export const HEALTH_RULES: Rule[] = [
  missingContent,
  failedStylesheets,
  undefinedVariables,
  fontNames,
  forInterface(unreadableText),
];

/** Where two rules blame one declaration equally, the earlier one names the gap. */
export const ALL_RULES: Rule[] = [
  presence,
  canvas,
  bodyStyle,
  headingStyles,
  ...COMPONENT_RULES,
  partStyles,
  roleColors,
  forInterface(bannedEffects),
  tokenDrift,
  fontFiles,
  container,
  brokenLayout,
  ...SCALE_RULES,
  typeRatio,
  forInterface(contrast),
  ...HEALTH_RULES,
  gridColumns,
  alignment,
  headingOrder,
  nesting,
  animatedProperties,
  stagger,
  reducedMotion,
  forInterface(touchTargets),
  columns,
  breakpoints,
];
