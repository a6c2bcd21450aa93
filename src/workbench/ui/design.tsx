import type { CSSProperties, JSX } from 'preact';
import { groupBy } from '../../model/collections.js';
import type { TextStyle, Token, TokenGroup } from '../../model/design.js';
import { counted } from '../../report/text.js';
import { PAGE_FONT } from './frame.js';
import { Swatch } from './gaps.js';
import { check, design, showSource } from './store.js';

const TITLES: Record<TokenGroup, string> = {
  color: 'Colours',
  fontFamily: 'Font families',
  fontSize: 'Font sizes',
  fontWeight: 'Font weights',
  lineHeight: 'Line heights',
  letterSpacing: 'Letter spacing',
  spacing: 'Spacing',
  radius: 'Radii',
  shadow: 'Shadows',
  duration: 'Durations',
  easing: 'Easings',
  breakpoint: 'Breakpoints',
};
const OF_TEXT: TokenGroup[] = ['fontFamily', 'fontSize', 'fontWeight', 'lineHeight', 'letterSpacing'];
const SHAPES: Partial<Record<TokenGroup, string>> = { spacing: 'width', radius: 'borderRadius', shadow: 'boxShadow' };

export function DesignView(): JSX.Element {
  const { name, tokens, textStyles } = design.value;
  const { error } = check.value;
  const isInStyle = (token: Token): boolean =>
    OF_TEXT.includes(token.group) && textStyles.some((style) => style.name === token.name);
  const groups = groupBy(
    tokens.filter((token) => !isInStyle(token)),
    ({ group }) => group,
  );
  const [colors, ...others] = (Object.keys(TITLES) as TokenGroup[]).map((group) => {
    const all = groups.get(group);
    return all && <Group key={group} group={group} tokens={all} />;
  });
  return (
    <section class="view" aria-label="Design">
      <header class="toolbar spread">
        <h2>{name}</h2>
        <span class="label muted">{counted(tokens.length, 'token')}</span>
      </header>
      {error && (
        <p class="problem toolbar warn">{`The last check failed, so this is the design as it was last read.\n${error}`}</p>
      )}
      <div class={`sheet ${error ? 'outdated' : ''}`}>
        {colors}
        {textStyles.length > 0 && (
          <section class="card">
            <h2>Type</h2>
            {textStyles.map((style) => (
              <TypeSample key={style.name} {...style} />
            ))}
          </section>
        )}
        {others}
      </div>
    </section>
  );
}

function Group({ group, tokens }: { group: TokenGroup; tokens: Token[] }): JSX.Element {
  return (
    <section class="card">
      <h2>{TITLES[group]}</h2>
      <ul class="tokens">
        {tokens.map((token) => (
          <li key={JSON.stringify(token)}>
            <TokenSample {...token} />
            <Name {...token} />
            <span class="code muted">{token.value}</span>
            {token.theme && <span class="badge">{token.theme}</span>}
          </li>
        ))}
      </ul>
    </section>
  );
}

function TokenSample({ group, value }: Token): JSX.Element | null {
  const shape = SHAPES[group];
  if (group === 'color') return <Swatch color={value} size={48} />;
  if (shape) return <span class={`sample shape ${group}`} style={{ [shape]: value }} />;
  if (!OF_TEXT.includes(group)) return null;
  return (
    <span class="sample letters" style={{ [group]: group === 'fontFamily' ? withPageFont(value) : value }}>
      Rag 12
    </span>
  );
}

function TypeSample({ name, style, source }: TextStyle): JSX.Element {
  const values = Object.entries(style).flatMap(([property, [first]]) =>
    first ? [[property, first.value] as const] : [],
  );
  const css: CSSProperties = Object.fromEntries(
    values.map(([property, value]) => [property, property === 'font-family' ? withPageFont(value) : value]),
  );
  return (
    <div class="type">
      <p class="row">
        <Name name={name} source={source} />
        <span class="code muted">
          {values.map(([, value]) => value.replace(/^["']?([^,"'(]+)["']?,.*/, '$1')).join(' · ')}
        </span>
      </p>
      <p class="sample letters" style={css}>
        Quartz glyphs, 1234
      </p>
    </div>
  );
}

function Name({ name, source }: Pick<Token, 'name' | 'source'>): JSX.Element {
  return (
    <button
      type="button"
      class="link"
      title={`${source.file}:${source.line}`}
      onClick={() => showSource(source.file, source.line)}
    >
      {name}
    </button>
  );
}

function withPageFont(stack: string): string {
  const [first = ''] = stack.split(',');
  return `${JSON.stringify(PAGE_FONT + first.trim().replace(/["']/g, ''))}, ${stack}`;
}
