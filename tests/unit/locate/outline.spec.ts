import { expect, test } from '@playwright/test';
import { outlineOf, templateOf } from '../../../dist/locate/markup/templates.js';
import { classesIn, nest, shapeOf } from '../../../dist/locate/styles/selectors.js';

/** Each entry as its holder, its key and the text where its value is said to stand. */
function entriesIn(file: string, text: string): string[] {
  return outlineOf(templateOf(file, text)).entries.map(
    (one) => `${one.holder} ${one.key} ${text.slice(one.start, one.end)}`,
  );
}

test('a script is parsed, so comments, comparisons and generics mislead nothing', () => {
  const text = `// <p className="p-7">
    const pick = <T,>(a: T) => <p title={a > 1 ? '>' : ''} className="p-4" sx={{ p: { xs: 1, md: '21px' } }}><b>Two
      words</b></p>;`;
  const { phrases } = outlineOf(templateOf('a.tsx', text));
  expect(phrases.filter((one) => one.text.startsWith('p-'))).toMatchObject([
    { text: 'p-4', offset: text.indexOf('p-4'), isClassAttribute: true, tag: { name: 'p', text: 'Two words' } },
  ]);
  expect(entriesIn('a.tsx', text).filter((one) => one.startsWith('sx'))).toEqual(['sx p 1', "sx p '21px'"]);
  expect(entriesIn('broken.tsx', '<p sx={{ p: 2 ')).toEqual([]);
});

test('a tagged template gives its declarations, past mixins and into conditions', () => {
  const text = ['styled.a`', '  #{mixin}', '  gap: 3px;', "  color: #{(p) => (p.on ? 'red' : p.ink)};", '`'].join(
    '\r\n',
  );
  expect(entriesIn('a.js', text.replaceAll('#', '$')).map((one) => one.slice(0, 18))).toEqual([
    'styled gap 3px',
    'styled color $'.concat('{(p)'),
    "styled color 'red'",
  ]);
});

test('the templates of Svelte, Vue, Astro and Lit give their styles', () => {
  expect(entriesIn('a.svelte', '<p onclick={() => go("x")} style:color="#a14" style="gap: 3px; top: {y}px">')).toEqual(
    expect.arrayContaining(['style color #a14', 'style gap 3px', 'style top {y}px']),
  );
  expect(entriesIn('a.vue', `<p v-if="a > 1" :style="{ padding: '14px' }">`)).toContain("style padding '14px'");
  expect(entriesIn('a.astro', "---\nconst ink = '#123';\n---\n<p style={{ gap: '3px' }}>")).toEqual([
    "style gap '3px'",
    "constant ink '#123'",
  ]);
  expect(entriesIn('a.ts', 'html`<p style="gap: 3px">`')).toEqual(['style gap 3px']);
});

test('selectors are parsed, so quotes and escapes mislead nothing', () => {
  expect(classesIn(String.raw`a[href$=".pdf"].md\:p-1\.5 > .\32 xl`)).toEqual(['md:p-1.5', '2xl']);
  expect(nest(['.a'], ['&-b', '[title="&"]', '#{&}__c'])).toEqual(['.a-b', '.a [title="&"]', '.a__c']);
  const same = [
    ['footer :global(small)', 'footer.svelte-1n46o8q small'],
    ['.low .time', '.low.svelte-x1y2z3 .time:where(.svelte-x1y2z3)'],
    ['.card :deep(a)::before', '.card[data-v-1f3c] a:before'],
    ["ul > *[lang='en']", 'ul[data-astro-cid-j7pv]>[lang=en]'],
  ];
  for (const [written = '', built = ''] of same) expect(shapeOf(built)).toBe(shapeOf(written));
  expect(shapeOf('.a .b')).not.toBe(shapeOf('.a.b'));
});
