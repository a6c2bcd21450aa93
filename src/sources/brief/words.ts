import { formatColor, parseColor } from '../../values/color.js';
import { TEMPLATES, type TemplateName } from './template-names.js';

/** What each built-in system suits. The first is for a brief that says none of it. */
const SYSTEM_WORDS = {
  'modern-minimal': 'minimal minimalist clean simple modern saas startup product app light white',
  editorial: 'editorial magazine news newspaper newsletter blog essay journal publisher writer book serif',
  'tech-utility': 'dashboard admin console analytics metrics monitoring data dense internal devops api',
  brutalist: 'brutalist raw bold loud blunt punk',
  'soft-warm': 'warm soft cosy cozy friendly bakery cafe café coffee food recipe kitchen home handmade',
  arcade: 'arcade game gaming pixel retro neon esports',
  atelier: 'fashion luxury couture perfume jewellery jewelry beauty elegant boutique',
  aurora: 'dark night ai futuristic glow sleep meditation space crypto',
  blueprint: 'blueprint engineering architecture architect construction hardware technical',
  civic: 'government public civic council accessible health clinic hospital nonprofit charity school',
  deco: 'deco hotel cocktail restaurant wedding gala gold theatre theater vintage',
  herbarium: 'plant garden botanical nature organic eco farm florist tea calm yoga',
  ledger: 'finance financial bank banking accounting invoice tax insurance legal law fintech',
  phosphor: 'terminal cli hacker security developer code monospace',
  playroom: 'children child kid toy playful fun learning colourful colorful',
  poster: 'poster concert festival event conference music swiss museum gallery',
  riso: 'zine print indie craft illustration studio art creative portfolio',
  wayfinding: 'transport transit train bus airport travel logistics map delivery',
};
const DARK_SYSTEMS = ['aurora', 'arcade', 'atelier', 'blueprint', 'deco', 'phosphor', 'wayfinding'];

const TEMPLATE_WORDS: Record<TemplateName, string> = {
  landing: 'landing homepage',
  pricing: 'pricing plan tier',
  dashboard: 'dashboard analytics metrics admin',
  settings: 'settings preferences',
  docs: 'docs documentation manual handbook',
  shop: 'shop store catalogue catalog ecommerce',
};

const COLOR_WORDS = {
  red: '#c62828',
  orange: '#d9590b',
  yellow: '#f2c200',
  green: '#1f7a45',
  teal: '#0b7a75',
  blue: '#1f5fd6',
  navy: '#1b2f6b',
  indigo: '#4538c9',
  purple: '#7530c4',
  violet: '#7530c4',
  pink: '#d42f7d',
  brown: '#7a4a26',
};

const DENIED = /\b(?:no|not|never|without|avoid|nothing|isn['’]t)\s+(?:(?:too|use|any|a|an)\s+)*[#\p{L}\d-]+/giu;

/** What a brief asks for in so many words. Only English is understood. */
interface Wishes {
  /** With the words that speak for it. */
  system: { name: string; words: string[] };
  template: TemplateName;
  color?: string;
  corners?: 'square' | 'round';
}

export function readBrief(brief: string): Wishes {
  const text = brief.toLowerCase().replace(DENIED, ' ');
  const words: string[] = text.match(/\p{L}+/gu) ?? [];
  const among = (list: string): string[] =>
    list.split(' ').filter((one) => words.includes(one) || words.includes(`${one}s`));
  const [wantsDark, wantsLight] = [among('dark').length > 0, /\blight (theme|mode|background)/.test(text)];
  const systems = Object.entries(SYSTEM_WORDS)
    .filter(([name]) => wantsDark === wantsLight || DARK_SYSTEMS.includes(name) === wantsDark)
    .map(([name, list]) => ({ name, words: among(list) }));
  // Between equals, a particular system beats the general one.
  const merit = ({ name, words }: Wishes['system']): number => words.length * (name === 'modern-minimal' ? 0.6 : 1);
  const hex = parseColor(/#(?:[0-9a-f]{6}|(?=\d*[a-f])[0-9a-f]{3})\b/.exec(text)?.[0] ?? '');
  const colors = new Map(Object.entries(COLOR_WORDS));
  return {
    system: systems.reduce((best, system) => (merit(system) > merit(best) ? system : best)),
    template: TEMPLATES.find((name) => among(TEMPLATE_WORDS[name]).length > 0) ?? 'landing',
    color: hex ? formatColor(hex) : words.map((word) => colors.get(word)).find(Boolean),
    corners: /\b(square|sharp) (corner|edge)/.test(text)
      ? 'square'
      : /\brounded\b|\bround corner/.test(text)
        ? 'round'
        : undefined,
  };
}
