export const GENERIC_FAMILY =
  /^(serif|sans-serif|monospace|cursive|system-ui|ui-(sans-serif|serif|monospace|rounded)|-apple-system|BlinkMacSystemFont)$/i;

/** Names that start a widely used family, and are rarely anything else when capitalised. */
const KNOWN_FAMILY = new RegExp(
  `^(?:${`Inter Roboto Arial Helvetica Georgia Verdana Tahoma Menlo Monaco Consolas Courier Times.New Segoe SF.Pro SF.Mono Geist Poppins
  Montserrat Lato Nunito Raleway Rubik Manrope Outfit Sora Lexend Figtree Karla Mulish Barlow Oswald Anton Archivo Syne Urbanist Epilogue
  Quicksand Cabin Heebo Cairo Tajawal Vazirmatn Sarabun Kanit Onest Unbounded Satoshi Switzer Gilroy Graphik Söhne Avenir Futura Gotham
  Proxima Merriweather Lora Fraunces Newsreader Literata Spectral Playfair Cormorant Garamond EB.Garamond Baskerville Libre Crimson
  Cinzel Bodoni Didot Marcellus Kalam Pacifico Fredoka Baloo Comfortaa Orbitron Rajdhani Bebas Inconsolata Iosevka Fira Cascadia
  JetBrains.Mono IBM.Plex Noto Pretendard SUIT Spoqa Nanum Hiragino Meiryo PingFang Microsoft.YaHei Microsoft.JhengHei Atkinson
  Be.Vietnam Bricolage Chivo Exo Titillium Ubuntu.Mono Calibri Comic.Sans Papyrus Press.Start VT323 Geologica Plus.Jakarta Clash.Display`
    .split(/\s+/)
    .join('|')})(?![a-z-])`,
);

/** Endings that make a capitalised name a family. */
const FAMILY_ENDING = /\S ?(Sans|Serif|Mono|Grotesk|Grotesque|Gothic|Mincho|Slab|Neue|Antiqua)( [A-Z0-9]\w*)*$/;

export function isKnownFamily(name: string): boolean {
  return KNOWN_FAMILY.test(name) || FAMILY_ENDING.test(name);
}

/** Families whose names are also words or people, and so count only where type is the subject. */
export const LIKELY_FAMILY = new RegExp(
  `^(?:${`Abel Abril Acme Aeonik Alegreya Aleo Alice Almarai Amatic Amiri Andika Antonio Aptos Arimo Arvo Asap Assistant Audiowide Bangers
  Besley Big.Shoulders Bitter Bree Bungee Cabinet Cambria Cardo Catamaran Caveat Chakra Charter Chillax Circular Commissioner Cooper Dancing.Script
  Dela DIN Domine Dosis Eczar Fjalla Francois Frank.Ruhl Frutiger Funnel Gabarito Gaegu Gambetta Gelasio Gilda Gloock Gochi Golos Gowun Grandstander
  Great.Vibes Hahmlet Heebo Hind Impact Indie.Flower Iowan Italiana Josefin Jost Jua Kaisei Khand Kiwi.Maru Klee Kosugi Krub Kumbh League Lilita
  Lobster Lucida Lusitana LXGW M.PLUS Mali Manjari Marck Martel Maven Michroma MiSans Mitr Mukta Murecho Neuton New.York Optima Overpass Oxanium
  Oxygen Palatino Parisienne Patrick.Hand Permanent.Marker Petrona Philosopher Piazzolla Prata Pridi Prompt Questrial Readex Recoleta Recursive
  Red.Hat Righteous Rockwell Rokkitt Rowdies Russo Sacramento Saira Sawarabi Sen Sentient Shippori Signika Silkscreen Sniglet Source.Code Source.Han
  Special.Elite Staatliches Suisse Supreme Teko Tektur Tenor Tiempos Tinos Trebuchet Ubuntu Varela Vollkorn Wix.Madefor Yanone Yantramanav Yeseva
  Zain Zen Zilla Zodiak`
    .split(/\s+/)
    .join('|')})(?![a-z-])`,
);

/** Families that are named in Chinese, Japanese or Korean. A bare 黑体 or ゴシック is a class of faces. */
export const CJK_FAMILY =
  /(?:思源|霞鹜|方正|华文|站酷|阿里巴巴|鸿蒙)\p{Script=Han}{0,3}[体體楷黑宋]|微[软軟](?:雅黑|正黑體?)|[苹蘋]方|得意黑|(?:游|源ノ角?|ヒラギノ[角丸]?|しっぽり|さわらび)(?:ゴシック|明朝|ゴ)体?(?: ProN?)?(?: W\d)?|メイリオ|맑은 ?고딕|나눔(?:고딕|명조|스퀘어)|본(?:고딕|명조)|프리텐다드/gu;

/** Capitalised words that stand beside family names without being part of them. */
export const NOT_A_FAMILY = new RegExp(
  `(?<![a-z\\d-])(?:${`the a an add use[sd]? using all for in with and or no not never avoid don['’]?t do only always keep prefer same none yes default inherit
  fallbacks? primary secondary main body headings? headlines? titles? labels? captions? buttons? links? numbers? data ui css html cdn cjk
  google(?!.sans) fonts? family stack system native variable static open_?type true_?type tailwind web mac_?os windows i_?os android linux
  latin chinese japanese korean english weights? sizes? thin light regular normal medium semi_?bold extra_?bold bold italic
  uppercase lowercase tabular large small monospaced? sans_serif geometric humanist custom tbd n/a h[1-6] wcag aaa?`
    .split(/\s+/)
    .join('|')
    .replaceAll('_', '[ -]?')})(?![a-z\\d-])`,
  'i',
);

/** Words that are part of many family names, but no name alone. */
export const FAMILY_CLASS = /^((display|text|sans|serif|mono|code|script|ui|black|condensed|rounded|pro)[\s-]*)+$/i;

/** "The system stack" names a family without naming a font. */
export const SYSTEM_STACK =
  /\b(?:system|native|platform)(?: UI)? (?:mono(?:space)?|sans(?:-serif)?|(?:font )?stack|fonts?)\b|系统(?:等宽|默认)?字体|システムフォント/gi;

export const FALLBACK = /fall\s?backs?|フォールバック|回退|回落|폴백/i;

export const OPENTYPE_FEATURE = /^(ss\d\d|cv\d\d|[tlop]num|d?liga?|calt|kern|palt|opsz|wght|zero|swap)$/;
