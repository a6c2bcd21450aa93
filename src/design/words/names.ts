import type { ComponentKind, State, TextRole } from '../../model/design.js';
import { cuesOf, withoutProperties } from './cues.js';
import { anyWord, remembering, slug, wholeName, words } from './pattern.js';

type Table<T> = [T, RegExp][];

function lookUp<T>(table: Table<T>): (name: string) => T | undefined {
  return remembering((name) => table.find(([, pattern]) => pattern.test(slug(name)))?.[0]);
}

const STATE_WORDS = {
  hover:
    'hover(ed)? al_pasar(_el_(cursor|ratón|mouse))? ao_passar(_o_mouse)? survol наведени~ ховер ホバー 悬停 懸停 호버',
  focus: 'focus(ed)?(_visible)? foco fokus фокус~ フォーカス 聚焦 焦点 포커스',
  active: 'active press(ed)? 押下 按下',
};
export const stateOf = lookUp(Object.entries(STATE_WORDS).map(([state, list]) => [state as State, words(list)]));
export const ANY_STATE = words(Object.values(STATE_WORDS).join(' '), 'g');

/** States that no check can put a control in. */
export const OTHER_STATE =
  words(`disabled selected checked invalid loading visited inactive current desh?abilitad[oa] desac?tivad[oa]
  désactivée? deaktiviert неактивн~ отключ~ 無効 選択中 禁用 选中 加载 비활성 선택됨`);

const BUTTON =
  'buttons? btn ctas? bot[oó]n(es)? bot(ão|ões) boutons? pulsant[ei] schaltfläche~ кнопк~ tombol nút ボタン 按钮 按鈕 버튼';

export const kindOf = lookUp<ComponentKind>([
  [
    'other',
    words('bands? banners? sections? groups? strips? hero(?!.(button|cta|card)) tabs? tables? rows? modals? dialogs?'),
  ],
  ['button', words(BUTTON)],
  ['link', words('links? enlaces? liens? ссылк~ リンク 链接 連結 링크')],
  ['badge', words('badges? tags? chips? insignias? バッジ タグ 徽章 배지 뱃지')],
  ['card', words('cards? tiles? tarjetas? cart(ão|ões) cartes? karten? карточк~ kartu カード 卡片 카드')],
  ['input', words('inputs? (text_)?fields? textareas? campos? champs? eingabe~ 入力 输入框 輸入框 입력')],
  // A piece of a bar, or a second bar, is not the bar.
  [
    'other',
    words(
      '(nav(bar|igation)?|top_bar|footer)_(actions?|items?|logo|brand|menu|dropdown|toggle|title|text|legal|columns?) (sub|side|mobile|bottom|utility)_nav~',
    ),
  ],
  ['footer', words('footers? pie_de_página rodapé フッター 页脚 푸터')],
  [
    'nav',
    words('nav(bar|igation)? navegaci[oó]n navegação навигаци~ top_bar site_header ナビ 导航 導覽 [내네]비게이션'),
  ],
]);

/** Pieces of a component, and remarks on it, which are not variants of it. */
export const PART =
  words(`labels? placeholders? icons? titles? headings? headers? logos? links? items? helper hint caption description
  images? dividers? separators? use usage notes? examples? mobile desktop tablet error message body content ラベル プレースホルダー 用途`);

/** Names of a control's variants. Some, such as "Outline", are also names of properties. */
export const VARIANT =
  words(`primary secondary tertiary default standard outlined? ghost filled tonal flat elevated raised featured
  highlighted interactive compact glass dark light search primari[oa] secundari[oa] プライマリ セカンダリ 主要 次要 기본`);

export const GRADIENT = words(
  'gradients? gradientes? degradados? dégradés? (farb)?verlauf градиент~ グラデーション 渐变 漸層 그라[데디]',
);

const HEADING = `headings? headlines? titles? display hero sub_?head~ t[ií]tul~ titres? titol[oi] überschrift~ заголов~
  見出し タイトル 标题 標題 제목`;

/** "Legal h2" is the style of some h2 only. */
const IN_ONE_PLACE =
  /(^|[\s-])(legal|article|blog|post|docs?|modal|dialog|e-?mail|footer|sidebar|admin|form)[\s-]h[1-6](?![a-z0-9])/i;

export const textRoleOf = lookUp<TextRole>([
  ['heading', IN_ONE_PLACE],
  ...([1, 2, 3, 4, 5, 6] as const).map((level): [TextRole, RegExp] => [
    `h${level}`,
    new RegExp(`(?<![a-z0-9])(h|heading-?|見出し-?)${level}(?![a-z0-9])`),
  ]),
  ['code', words('code mono(space)? c[oó]digo コード 等幅 代码 等宽 코드')],
  ['button', words(BUTTON)],
  ['body', words('body paragraphs? cuerpo corpo corps fließtext основной_текст 本文 正文 內文 본문')],
  ['heading', words(HEADING)],
]);

export const THEME_WORDS = {
  light: 'light day claro clair hell chiaro светл~ terang sáng ライト 浅色 淺色 亮色 明亮 日间 라이트',
  dark: 'dark night oscuro escuro sombre dunkel scuro т[её]мн~ gelap tối ダーク 深色 暗色 暗黑 夜间 다크',
};
export const MODE = 'modes? themes? scheme modo tema thème modus тема режим モード テーマ 模式 主题 主題 모드 테마';
export const DEFAULT = 'default defecto padrão défaut standard умолчанию デフォルト 既定 默认 預設 기본';

const FILLER = words(
  `${MODE} ${DEFAULT} values? valor(es)? valeurs? wert значение tokens? spec(ification)?s? css px rem em ms states? rest(ing)?
  normal base styles? treatment variants? and on when 値 值 값 状態 状态 時`,
  'g',
);

/** The theme that a title, a column or a key stands for: "Dark mode", "Light (default)", `dark`. */
export const themeOf = remembering((name): string | undefined => {
  const named = Object.entries(THEME_WORDS).filter(([, list]) => themePattern(list).test(slug(name)));
  const [theme, list] = named[0] ?? [];
  if (!list || named.length > 1) return undefined;
  const head = slug(name.replace(/(\(|\s[—–-]\s).*/, '')).replace(themePattern(list), '');
  const rest = withoutProperties(head).replace(FILLER, '');
  const isMode = SAYS_MODE.test(slug(name));
  const isColumn = cuesOf(head).every((cue) => cue === 'color') && !/\p{L}/u.test(rest);
  return isMode || isColumn ? theme : undefined;
});
const themePattern = remembering((list) => words(list));
const ANY_THEME = anyWord(Object.values(THEME_WORDS).join(' '));
export const SAYS_MODE = new RegExp(`${ANY_THEME}-?${anyWord(MODE)}|${anyWord(MODE)}-?${ANY_THEME}`, 'i');

/** What a name is about, without property, state and filler words. Empty for "Hover background". */
export const subjectOf = remembering((name): string => {
  const rest = withoutProperties(name.replace(/^\s*\d+(\.\d+)*\.?\s+(?=\D)/, '')).replace(ANY_STATE, '');
  return /[\p{L}\p{N}]/u.test(rest.replace(FILLER, '')) ? slug(rest) : '';
});

/** A column of remarks, whose values are mentioned more than stated. */
export const REMARKS =
  words(`use[sd]? usage notes? descriptions? purpose roles? where when why rationale comments? changes behaviou?r
  usos? notas? descri[pç]~ rol utilisation verwendung назначение использование 用途 備考 説明 说明 备注 場景 场景 용도 설명 비고`);

/** A column whose values are measurements or samples. */
export const MEASUREMENTS = words('contrast~ kontrast~ контраст~ wcag preview コントラスト 对比度 對比 대비');

export const EXAMPLES = words('example_(component_)?prompts? prompt_examples? sample_prompts? プロンプト例 示例提示');
export const INDEX_COLUMN = wholeName('no n level step id');
