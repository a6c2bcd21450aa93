import type { Design } from '../../model/design.js';
import { someOf } from '../../report/text.js';
import { condense, type ReviewFinding } from '../finding.js';
import { strayColors } from './colors.js';
import { stockFonts } from './fonts.js';
import { readTags } from './markup.js';
import { hostOf, isFromFontHost, outsideResources, resourcesOf } from './resources.js';
import { scripts } from './scripts.js';
import { readStyles } from './styles.js';

export function lint(
  html: string,
  design: Design,
  fontHosts: string[],
): { findings: ReviewFinding[]; notes: string[] } {
  const tags = readTags(html);
  const styles = readStyles(tags);
  const resources = resourcesOf(tags, styles);
  const hosts = new Set(resources.filter((one) => isFromFontHost(one, fontHosts)).map(({ url }) => hostOf(url)));
  const note = `Fonts from ${someOf([...hosts])} are allowed but never fetched, so the screenshots may show a fallback.`;
  return {
    findings: condense([
      ...scripts(tags),
      ...outsideResources(resources, fontHosts),
      ...strayColors(styles),
      ...stockFonts(styles, design),
    ]),
    notes: hosts.size > 0 ? [note] : [],
  };
}
