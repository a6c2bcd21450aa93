import type { Stated } from '../../model/design.js';
import { toPixels } from '../../values/length.js';
import type { Statement } from '../statement.js';
import { remembering, words } from '../words/pattern.js';

type Widths = Stated['widths'];

const WIDEST = 10_000;
/** The widths that each word surely covers. */
const SCREENS: [Widths, RegExp][] = [
  [[0, 480], words('mobile(?!.first) phones? small_screens? m[oó]vil celular モバイル スマホ 移动端? 手机 모바일')],
  [[768, 1023], words('tablets? タブレット 平板 태블릿')],
  [[1280, WIDEST], words('desktops?(?!.first) escritorio デスクトップ 桌面端? 데스크[톱탑]')],
];
const LENGTH = String.raw`\s*(\d{3,4}(?:px|(?![\d.a-z%]))|\d{2}r?em)`;
const UP_TO = new RegExp(String.raw`(?:\(max-width:|\bbelow|\bunder|[<≤]=?)${LENGTH}`, 'i');
const FROM = new RegExp(String.raw`(?:\(min-width:|\babove|[>≥]=?)${LENGTH}`, 'i');

const MEDIA: [string, RegExp][] = [
  [
    'print',
    words(String.raw`(?<!(fine|small).)print(ed|ing|able)? pdfs? a[45](?!\d) impresi[oó]n impressão 印刷 打印 인쇄`),
  ],
  [
    'slides',
    words(
      'slides(?!.(in|up|down|out|from)) slide_decks? (pitch_)?decks presentations pptx? keynote スライド資料 幻灯片',
    ),
  ],
  ['email', words('e_?mails e_?mail_(templates?|design|clients?) newsletters')],
];

const screenNamed = remembering((name): Widths => {
  const [upTo, from] = [UP_TO, FROM].map((pattern) => {
    const length = pattern.exec(name)?.[1];
    return length && toPixels(/\d$/.test(length) ? `${length}px` : length);
  });
  if (upTo || from) return [from ? from + 1 : 0, upTo ? upTo - 1 : WIDEST];
  const named = SCREENS.filter(([, pattern]) => pattern.test(name));
  return named.length === 1 ? named[0]?.[0] : undefined;
});

const mediumNamed = remembering((name) =>
  /\b(screen|web)\b/i.test(name) ? undefined : MEDIA.find(([, pattern]) => pattern.test(name))?.[0],
);

/** The nearest name decides: the words beside the value, then its column, its label and the titles above it. */
function nearest<T>(read: (name: string) => T | undefined, statement: Statement, beside: string): T | undefined {
  const { path, label, column = '', query = '' } = statement;
  return [beside, column, label, query, ...path.toReversed()].map(read).find(Boolean);
}

export function widthsOf(statement: Statement, beside: string): Widths {
  return nearest(screenNamed, statement, beside);
}

/** Undefined for the screen. */
export function mediumOf(statement: Statement, beside: string): string | undefined {
  return nearest(mediumNamed, statement, statement.origin === 'prose' && !statement.column ? statement.text : beside);
}
