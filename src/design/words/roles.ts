import type { ColorRole } from '../../model/design.js';
import { remembering, slug, wholeName, words } from './pattern.js';

const PLAIN = '(default|base|primary|main|page|app|body|normal|global|site|root|1)';
const qualified = (name: string): string => `${name} ${name}_${PLAIN} ${PLAIN}_${name}`;

/** Names that give a colour its role. */
const NAMES: [ColorRole, RegExp][] = [
  [
    'canvas',
    wholeName(`${qualified('(canvas|background|bg)')} page surface_page (canvas|background|bg)_(light|dark|night) bg_canvas
      (fondo|fundo|fond|sfondo|hintergrund|achtergrond|фон|tło|pozadí|zemin|nền)(_(principal|base|stránky))? (ページ|页面|主)?背景色? 底色? 배경색?`),
  ],
  [
    'text',
    wholeName(`${qualified('(text|ink|fg|foreground)')} body body_copy on_(surface|background|bg|canvas)
      (texto|texte|testo|tinta|tekst|текст|metin)(_(principal|primari[oa]))? основной_текст 本文(テキスト)?色? テキスト色? 主?文字色? 正文色? 본문 텍스트`),
  ],
  ['heading', wholeName('(text_)?(headings?|headlines?)(_text)? 見出し色? 标题色?')],
  ['link', wholeName(`(text_|fg_)?links?(_(text|default))? enlaces? liens? リンク色? 链接色? 링크`)],
  [
    'primary',
    wholeName(
      '(brand_)?primary(_(brand|cta|default|main))? accent brand primari[oa] primaire acento プライマリ 主色 강조색',
    ),
  ],
];

export const roleOfName = remembering((name): ColorRole | undefined => {
  const bare = slug(slug(name).replace(/(?<![a-z])(colou?rs?|clr|sys|md|theme|semantic)(?![a-z])/g, ''));
  return NAMES.find(([, pattern]) => pattern.test(bare))?.[0];
});

/** Phrases of a description that do the same. */
export const ROLE_PHRASES: [ColorRole, RegExp][] = [
  [
    'canvas',
    words(`(page|app|site|body|main|primary|default)_(background|bg|canvas|floor)s? (fondo|fundo|fond)_(de_la|de|da)_p[aá]g~
      (fondo|fundo|fond)_(principal|general) seitenhintergrund фон_страницы ページの?背景 (页面|主)(背景|底色) (페이지|기본)_배경`),
  ],
  [
    'text',
    words(`(primary|body|default|main|running)_(body_)?(text|copy) (texto|texte|testo)_principale? fließtext основной_текст
      本文 主要?文[字本] 正文 본문 기본_텍스트`),
  ],
  ['heading', words('headings? headlines? 見出し')],
  ['link', words('links? enlaces? リンク 链接 링크')],
];

/** The background and text under such a title are not the page's. */
export const LOCAL_PALETTE =
  words(`success warning danger errors? info status code syntax charts? e_?mails? side_?bars? headers? hero
  tooltips? toasts? alerts? menus? terminal editor overlays? サイドバー ヘッダー 侧边?栏 사이드바 헤더`);

/** A colour so described is not the default one. */
export const LESSER =
  words(`secondary tertiary muted subtle soft faint inverse invert(ed)? disabled placeholder hover(ed)? visited
  nav(igation)? footer on_(primary|accent) secundari[oa] secondaire sekundär~ вторичн~ セカンダリ 補足 次要 보조`);

/** "Links use {colors.primary}", "the page background is #fff". */
export const ROLE_SENTENCE =
  /^\W*(?:the |all )?([\p{L} ]{2,24}?) (?:uses?|is|are|takes?|sits? on)\s*(?:set in)?[\s(]*$/iu;
