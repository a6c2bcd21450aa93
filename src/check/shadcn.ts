import { parseUtility, utilitySets } from '../locate/utilities.js';
import type { Entry } from './causes.js';

/** The classes in shadcn/ui's own components that are literals, or steps of a scale that designs seldom list. */
const SHIPPED =
  /^((ring|p)-\[3px\]|py-\[2px\]|rounded(-\w+)?-\[[2-6]px\]|text-\[0\.(5625|625|8)rem\]|m[lr]-\[-0\.\d+rem\]|(text|bg)-white|(bg|ring)-black\/\d+|(text|bg)-\[Canvas(Text)?\]|(rounded|shadow)-xs|leading-none|duration-200)$/;
const COPIED = /(^|\/)(components\/ui|ui\/src\/components)\//;

/** The class at fault, if it stands in one of the components that shadcn copies into a project. */
function classInComponent({ place: { source, action } }: Entry): string | undefined {
  return action?.kind === 'change-class' && COPIED.test(source?.file ?? '') ? action.name : undefined;
}

export function isShipped(entry: Entry): boolean {
  const name = classInComponent(entry) ?? '';
  return SHIPPED.test(name.slice(parseUtility(name).variants.length));
}

/**
 * The element has the very class that the design gives it, and its component varies that, as with `has-[>svg]:px-3`.
 */
export function refinesStatedClass(entry: Entry): boolean {
  const { suspect, blame } = entry;
  const { variants } = parseUtility(classInComponent(entry) ?? '');
  const stated = new Set(suspect.fault.stated?.quote?.split(/[\s,;]+/));
  const isStated = (name: string): boolean => stated.has(name) && utilitySets(name, blame?.property ?? '');
  return (
    variants !== '' &&
    suspect.fault.role !== undefined &&
    (suspect.element.classes?.split(/\s+/).some(isStated) ?? false)
  );
}
