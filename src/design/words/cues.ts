import { allMatches, anyWord, remembering, slug } from './pattern.js';

/** Words that say what a value beside them is for. Where two start at one place, the earlier entry wins. */
const PROPERTY_WORDS = {
  lineHeight: `line_heights? leading lh interlinea~ altura_de_l[ií]n~ entrelinha~ interligne hauteur_de_ligne zeilen(höhe|abstand)
    межстрочн~ интерлиньяж высота_строки regelhoogte satır_(yüksekliği|aralığı) giãn_dòng 行間 行の高さ 行高 行距 행간 줄_간격 줄_높이`,
  tracking: `letter_spacings? tracking interletra~ laufweite трекинг~ межбуквенн~ espaciado_(de|entre)_letras espaçamento_(de|entre)_letras 文字間隔 字間 字间距 字距 자간`,
  radius: `(border_|corner_)?(radius|radii|radiuses) rounded rounding roundness corners? radios?(?!.(button|group|input)) raios? rayons?
    arrondis? raggio (ecken)?radi(us|en) esquinas cantos arredonda~ redondea~ bordes_redondeados радиус~ скруглен~ zaokrągl~ köşe~
    заокруглен~ закруглен~ радіус~ zaoblení hoekradius afronding coins sudut bo_(góc|tròn) มุมโค้ง ความโค้ง الزوايا 角の丸み 角丸 圆角 圓角 모서리 라운[드딩] 둥글기 반경 곡률`,
  container: `max(imum)?._?(content_|page_|container_)?width (content|page|container|site|layout|shell)_(max_)?width max_?w
    (content|page|container|layout)_max ancho_m[aá]x~ largura_m[aá]x~ largeur_max~ max~_(inhalts)?breite inhaltsbreite максимальн~_ширин~ 最大幅 コンテンツ幅 最大[宽寬]度 内容宽度 최대_(콘텐츠_)?(너비|폭)`,
  unit: `base_(spacing_)?unit (spacing|grid)_(unit|base) base_(grid|spacing) unidade?_base unit[eé]_de_base basiseinheit
    基本単位 基础单位 基准单位 기본_단위`,
  target: `(touch|tap|hit|click)_(targets?|areas?|size) target_size タッチターゲット タップ領域 触控目标 点击区域 터치_(영역|타겟)`,
  stagger: 'stagger~',
  breakpoint: `break_?points? screens bp puntos_de_(quiebre|corte) брейкпоинт~ ブレ[ーイ]クポイント 断点 斷點 브레이크_?포인트`,
  fontSize: `(font|text|type)_(sizes?|scale) fs schriftgr(ö|oe)(ß|ss)en? (basis|text)gr(ö|oe)(ß|ss)en? lettergrootte кегль cỡ_chữ 文字サイズ フォントサイズ 字号 字號 字体大小 字級 (글자|폰트)_크기`,
  weight: `(font_)?weights? fw wght pesos? graisses? (schrift)?(gewicht|stärke) начертани~ насыщенность вес ağırlık ウェイト ウエイト 太さ 字重 굵기 두께`,
  family: `font_(famil(y|ies)|stacks?|face) famil(y|ies|ias?|les?) fam[ií]lias? typefaces? face ff schriftart~ гарнитур~ 書体 字族 서체`,
  padding: `paddings? pad relleno паддинг~ innenabstand パディング 内边距 內距 패딩`,
  spacing: `spacings? spaces? (?<!known.)gaps? margins? gutters? rhythm whitespace section_y espaciados? espacios? espaçamentos? espacements?
    spaziatur~ abst(a|ä)nde? m[aá]rgen~ marges? spazi weißraum afstand~ witruimte avstånd mezery rozestupy
    отступ~ відступ~ интервал~ odstęp~ boşluk~ aralık~ jarak spasi khoảng_cách ระยะห่าง مسافات تباعد فاصله マージン 余白 間隔 スペーシング 间距 間距 边距 留白 간격 여백 마진 스페이싱`,
  shadow: `(box_|drop_)?shadows? elevations? elev depth glow sombras? ombres? ombr[ae] schatten тен[ьи] cienie gölge~ elevaci[oó]n elevação
    シャドウ 影(?!響|响) 阴影 陰影 그림자`,
  duration: `(transition_|animation_)?durations? dur duraci[oó]n~ duração durée dauer длительность 時間 时长 지속_시간`,
  easing: `easings? ease (transition_)?timing_function curves? イージング 缓动 이징`,
  background: `backgrounds?(_colou?r)? bg fill(ed)? fondos? fundos? fond sfondo hintergrund~ achtergrond фон~ tło pozadí bakgrund zemin พื้นหลัง arka_?plan latar nền 背景色? 底色 배경색?`,
  outline: `outlines?(_colou?r)? (focus_)?rings? アウトライン フォーカスリング`,
  border: `borders?(_(colou?r|width))? stroke hairlines? bordes? bordas? bordures? bord[oi] rahmen границ~ ボーダー 枠線 边框 邊框 테두리 보더`,
  height: `(min_)?height tall altura alto hauteur höhe высота 高さ 高度 높이`,
  other: `blur offset icons? z_index opacity spread lift translate[xy]? delay gradients? avatars? logos? thumbnails? sidebar
    underline measure iconos? ícones? アイコン 图标 아이콘`,
  text: `text(_colou?r)? foreground fg textos? texte testo текст~ tekst metin teks テキスト色? 文字色? 文本 텍스트 글자색?`,
  font: `fonts? type fuentes? fontes? polices? schrift(en)? caratter[ei] lettertype~ шрифт~ czcionk~ yazı_tipi phông typsnitt písm[oa] ฟอนต์ الخط فونت フォント 字体 字體 字型 폰트 글꼴`,
  size: `sizes? tamaños? tamanhos? tailles? gr(ö|oe)(ß|ss)en? dimension[ei] размер~ розмір~ velikost~ grootte storlek ขนาด حجم rozmiar boyut ukuran kích_thước cỡ サイズ 大小 尺寸 크기 사이즈`,
  width: `(min_)?widths? viewport ancho largura largeur breite ширина 幅 宽度 寬度 너비`,
  color: `colou?rs? palettes? hex hsl rgb oklch colou?r[ei]s? cor(es)? couleurs? farb~ kleur~ palet~ цвет~ палитр~ кольор~ kolor~ renk~ warna màu
    färg~ barv~ ระบบสี لوان カラー 配色 色彩 颜色 顏色 色 색상 컬러 색`,
};

/** Words that only say what a part of the document is about. */
const TOPIC_WORDS = {
  typography: `typograph~ tipograf~ typografi~ типограф~ kiểu_chữ yazı ตัวอักษร الخطوط 文字組 タイポグラフィ 排版 타이포`,
  heading: `headings? headlines? titles? display h[1-6] sub_?(head|title)~ t[ií]tul~ titres? titol[oi] überschrift~ заголов~ 見出し タイトル 标题 標題 제목`,
  body: `body paragraphs? captions? eyebrows? cuerpo corpo corps fließtext 本文 正文 內文 본문`,
  line: 'solid dashed dotted',
  shape: 'shapes? formas? formes? 形状',
  motion: `motion animations? transitions? interactions? hover movimi?ento animaci~ animaç~ transici~ transiç~ mouvement bewegung animazion~
    анимаци~ движени~ переход~ hareket animasi モーション アニメーション トランジション 动效 动画 動畫 動效 过渡 모션 애니메이션 전환`,
  responsive: `responsiv~ adaptive адаптив~ レスポンシブ 响应式 響應式 반응형`,
  layout: `layouts? grids? containers? composition distribuci[oó]n maquetaci[oó]n mise_en_page raster сетка макет tata_letak bố_cục
    レイアウト グリッド 布局 佈局 版面 栅格 레이아웃 그리드`,
  components: `componen~ composants? komponen~ компонент~ bileşen~ thành_phần コンポーネント 组件 元件 組件 컴포넌트`,
  accessibility: `accessibilit~ a11y accesibilidad acessibilidade barrierefreiheit доступность アクセシビリティ 无障碍 可访问性 無障礙 접근성`,
};

export type Cue = keyof typeof PROPERTY_WORDS | keyof typeof TOPIC_WORDS;

export interface CueAt {
  cue: Cue;
  start: number;
  end: number;
}

const ENTRIES = Object.entries({ ...PROPERTY_WORDS, ...TOPIC_WORDS }) as [Cue, string][];
const ANY_CUE = new RegExp(anyWord(ENTRIES.map(([, list]) => list).join(' ')), 'g');
const PATTERNS = ENTRIES.map(([cue, list]) => ({ cue, pattern: new RegExp(`^${anyWord(list)}$`) }));
const cueOf = remembering((word) => PATTERNS.find(({ pattern }) => pattern.test(word))?.cue ?? 'other');

const WEAK = new Set<string>(['other', 'text', 'font', 'size', 'width', 'color', ...Object.keys(TOPIC_WORDS)]);

/** A weak cue gives way to a strong one in the same name: "text padding" is a padding. */
export function isWeak(cue: Cue): boolean {
  return WEAK.has(cue);
}

export function findCues(text: string): CueAt[] {
  return allMatches(text.replaceAll('İ', 'i').toLowerCase(), ANY_CUE).map(({ 0: word, index }) => ({
    cue: cueOf(word),
    start: index,
    end: index + word.length,
  }));
}

/** The cues in a label or a title, the strong ones first. */
export const cuesOf = remembering((name): Cue[] =>
  findCues(slug(name))
    .map(({ cue }) => cue)
    .sort((a, b) => Number(isWeak(a)) - Number(isWeak(b))),
);

/** What is left of a name without its property words: `card` of "Card shadow". */
export const withoutProperties = remembering((name): string =>
  slug(slug(name).replace(ANY_CUE, (word) => (cueOf(word) in PROPERTY_WORDS && cueOf(word) !== 'other' ? ' ' : word))),
);
