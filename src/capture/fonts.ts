import type { Capture, View } from '../model/capture.js';
import { firstFamily, toWeight } from '../values/font.js';
import type { Remote } from './remote.js';
import type { FontFaceRule } from './sheet-facts.js';

const GENERIC = /^(serif|sans-serif|monospace|cursive|fantasy|system-ui|ui-[\w-]+|-apple-system|blinkmacsystemfont)$/i;

/** Tells a font file that failed to load from a family that this machine merely lacks. */
export async function readFonts(
  remote: Remote,
  views: View[],
  rules: FontFaceRule[],
): Promise<Pick<Capture, 'failedFonts' | 'absentFonts' | 'declaredFonts'>> {
  const stacks = new Set(
    views.flatMap(({ elements }) => elements.filter(({ text }) => text).map(({ style }) => style['font-family'])),
  );
  const families = [...new Set([...stacks].map(firstFamily))].filter((name) => !GENERIC.test(name));
  const { faces, absent, declaredFonts } = await remote.ask(
    (probe, names: string[]) => ({
      faces: probe.page.failedFaces(),
      absent: probe.page.absentFamilies(names),
      declaredFonts: probe.page.declaredFamilies(),
    }),
    families,
  );

  const weightOf = (range: string): number | undefined => toWeight(range.split(' ')[0] ?? '');
  const failedFonts = faces.flatMap((face) => {
    const family = face.family.replaceAll('"', '');
    const ofFamily = rules.filter((rule) => rule.family.toLowerCase() === family.toLowerCase());
    const rule =
      ofFamily.findLast(({ weight, style }) => weightOf(weight) === weightOf(face.weight) && style === face.style) ??
      ofFamily[0];
    return rule?.url ? [{ family, url: rule.url, position: rule.position }] : [];
  });
  return {
    failedFonts,
    declaredFonts,
    absentFonts: absent.filter((name) => !failedFonts.some(({ family }) => family === name)),
  };
}
