import type { Design, Token } from '../../model/design.js';
import { PREFIXES } from '../interpret/naming.js';
import { GENERATED, GUESSED } from './marks.js';
import { uniquelyNamed } from './names.js';

/** The tokens as custom properties, in Tailwind's namespaces. The default theme is on `:root`. */
export function toStylesheet(design: Design): string {
  const tokens = uniquelyNamed(design.tokens.filter(({ medium }) => !medium));
  const rule = (selector: string, theme?: string): string[] => {
    const lines = tokens.filter((token) => token.theme === theme).map(toDeclaration);
    return lines.length > 0 ? [`${selector} {\n${lines.join('\n')}\n}\n`] : [];
  };
  const themes = design.themes.flatMap((theme, index) =>
    rule(`${index === 0 ? ':root,\n' : ''}[data-theme="${theme}"]`, theme),
  );
  return [`/* ${GENERATED}, format 1. */\n`, ...rule(':root'), ...themes].join('\n');
}

function toDeclaration({ group, name, value, certain }: Token): string {
  return `  --${PREFIXES[group]}-${name}: ${value};${certain ? '' : ` /* ${GUESSED} */`}`;
}
