import type { PartName, Purpose } from '../../model/design.js';
import { withoutProperties } from './cues.js';
import { ANY_STATE } from './names.js';
import { remembering, slug, wholeName, words } from './pattern.js';

const TITLE = '(titles?|head(ing|line|er)?s?)';
const BAR = '((top|main|site|primary|global)_)?(nav(bar|igation)?(_bar)?|top_bar)';

/** A name must be one of these as a whole: "large section titles" are only some of the section titles. */
const PARTS = Object.entries({
  'hero-title': `hero_(${TITLE}|h1|display) (display|h1)_hero page_titles? main_(headlines?|titles?) t[ií]tulo_(del?_hero|principal)
    ヒーロー(見出し|タイトル) ページタイトル (首屏|英雄区|页面)主?标题 hero_主?标题`,
  'section-title': `sections?_(${TITLE}|h2) h2_sections?(_${TITLE})? t[ií]tulos?_de_se[cç]~ セクション(見出し|タイトル) (章节|区块|板块|分区)标题 섹션_제목`,
  'subsection-title': `sub_?sections?(_${TITLE})?`,
  'card-title': `(feature_)?(card|tile)s?_${TITLE} t[ií]tulos?_de_(card|tarjeta|cart)~ カード(見出し|タイトル) 卡片标题 카드_제목`,
  lead: 'lede lead(_paragraphs?)? hero_(lede|lead|sub_?(title|head(line|ing)?))',
  'nav-link': `(${BAR}|header)_(links?|items?|labels?) ナビ(ゲーション)?リンク 导航链接`,
  nav: `${BAR} (site_)?header ナビゲーション 导航栏?`,
  'footer-link': 'footer_links?',
  footer: '(site_)?footer フッター 页脚',
  section: 'sections? セクション',
  container: '((page|content|main)_)?(container|shell|wrapper)',
  'inline-code': 'inline_code code_inline インラインコード 行内代码',
  'code-block': 'code_blocks? コードブロック 代码块',
  surface: '([a-z]+_)?surfaces',
  card: 'cards? tarjetas カード 卡片 카드',
  button: 'buttons? botones ボタン 按钮 버튼',
  input: '(text_|form_)?inputs? (text|form|input)_fields? 入力欄 输入框',
} satisfies Record<PartName, string>).map(([part, list]) => [part as PartName, wholeName(list)] as const);

const FILLER = words(
  `the all every each an? of for on in with only default standard and have has uses? are is gets? takes? keeps? set at to
  px r?em top bottom vertical(ly)? horizontal(ly)? sides? [xy] inner internal mobile desktop tablet phones?`,
  'g',
);

const partNamed = remembering((phrase): PartName | undefined => {
  const bare = (name: string): string => slug(slug(name).replace(ANY_STATE, '').replace(FILLER, ''));
  const names = [slug(phrase), bare(phrase), bare(withoutProperties(phrase))];
  return PARTS.find(([, pattern]) => names.some((name) => pattern.test(name)))?.[0];
});

/** The parts in a name or a list of uses, such as "Section titles, cards and the footer". */
export const partsNamed = remembering((text): PartName[] => {
  const phrases = text.replace(/^\s*\d+(\.\d+)*\.?\s+(?=\D)/, '').split(/[,;.:/&()、。]|\band\b|\s[—–-]\s/);
  return [...new Set(phrases.flatMap((phrase) => partNamed(phrase) ?? []))];
});

const ONE_THING = wholeName(
  `hero imagery images? photos? photography illustrations? screenshots? (logo|wordmark|brand_?mark)s? icons? iconography favicons?
  avatars? (chart|graph|diagram|map|table)s? data_(viz|visuali[sz]ations?) (open_graph|og|social|share)_(image|card|preview)s?`,
);
const OF_A_TITLE = words('the rules? guidelines? usage styles? treatment sections? system direction', 'g');

/** Whether a title names nothing but things with rules of their own, as "Logo usage" and "Icons & imagery" do. */
export const namesOneThing = remembering((title): boolean =>
  title
    .replace(/^\W*\d+(\.\d+)*\.?\s+|\(.*/g, '')
    .split(/[,/&]|\band\b/)
    .every((name) => ONE_THING.test(slug(slug(name).replace(OF_A_TITLE, '')))),
);

export const TITLE_PARTS: PartName[] = ['hero-title', 'section-title', 'subsection-title', 'card-title'];

const SELECTOR =
  /(?:^|\(\s*|[—–-]\s+)(\.[a-z][\w-]*(?:(?:\s*>\s*|\s(?=\.|(?:a|p|h\d|li|code)\b))?[.a-z][\w-]*)*)(:[\w-]+)?\s*(?:\)|$)/i;

/** The class selector that a label or a title is, or ends in: "Ghost button (.btn-ghost)". */
export const selectorIn = remembering((name): string | undefined => {
  const selector = SELECTOR.exec(name)?.[1];
  return selector && !/^\.(s?css|[jt]sx?|json|html|md|svg|png|dark|light)$/.test(selector) ? selector : undefined;
});

const PURPOSES: [Purpose, RegExp][] = [
  [
    'status',
    words(
      'success warn(ing)?s? errors? danger destructive info(rmational)? status ok positive negative good bad grades? cat(egory|egories)? charts? series 成功 警告 错误 エラー',
    ),
  ],
  [
    'accent',
    words(
      'accent brand ctas? links? (?<!(text|surface|bg).)primary(?!.(text|surface|background)) acento アクセント 强调 主色',
    ),
  ],
  [
    'border',
    words('borders? rules? (hair)?lines? dividers? strokes? outlines? separators? bordes? 边框 分割线 枠線 ボーダー'),
  ],
  [
    'text',
    words(
      'text ink fg foreground copy headings? headlines? captions? labels? muted on_[a-z]+ texto 文字 文本 正文 テキスト',
    ),
  ],
  [
    'surface',
    words(
      '(?<!on.)(surfaces?|backgrounds?) bg canvas paper panels? cards? grounds? fills? raised elevated fondo fundo 背景',
    ),
  ],
];

/** What a colour's name or description says that it paints. */
export function colorPurposes(text: string): Purpose[] {
  return PURPOSES.filter(([, pattern]) => pattern.test(text)).map(([purpose]) => purpose);
}

export const INTERACTION = words(
  `hovers? focus press(ed)? micro(_?interactions?)? interact(ions?|ive) state_(changes?|transitions?) feedback toggles? buttons? links?
  ホバー 悬停 可点击 호버`,
);
export const ENTRANCE = words(
  'entrances? enter(ing)? entry reveals? appear~ scroll~ (page_)?load fade_?(in|up) emphasis hero choreography modals? 入场 进入 出現',
);

/** Names of the steps of a scale, as opposed to names of things. */
export const STEP_NAME = wholeName(
  String.raw`([a-z]+_)?\d+(-\d)? ([a-z]+-)?\d?x*(s|l|m|sm|md|lg)(-\d)? (extra_|very_|x_)?(small|large|tiny|huge|fast|slow|quick) none zero full(_pill)? pill round circle sharp
  base default unit micro minimal medium normal regular subtle soft standard comfortable generous tight snug loose relaxed instant strong deep low mid high flat raised`,
);
export const SCALE_TITLE = words('scales? ramp steps escala échelle スケール 阶梯 比例 스케일');
