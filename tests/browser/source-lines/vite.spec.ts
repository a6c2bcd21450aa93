import { expect, type Page } from '@playwright/test';
import { build, createServer, type InlineConfig, preview } from 'vite';
import { copyExample } from '../../support/examples.js';
import { type Folder, test } from '../../support/folder.js';
import { placesIn } from '../../support/places.js';

type Mode = 'dev server' | 'dev server with maps' | 'build';
const MODES: Mode[] = ['dev server', 'dev server with maps', 'build'];

async function placesWith(mode: Mode, page: Page, folder: Folder, act?: () => Promise<void>): Promise<string[]> {
  const config: InlineConfig = {
    root: folder.root,
    logLevel: 'error',
    configLoader: 'native',
    dev: { sourcemap: { css: mode === 'dev server with maps' } },
    server: { host: '127.0.0.1', port: 0 },
    preview: { host: '127.0.0.1', port: 0 },
  };
  // Vite sets NODE_ENV for the whole process, and keeps one that it finds.
  process.env.NODE_ENV = mode === 'build' ? 'production' : 'development';
  if (mode === 'build') await build(config);
  const server = mode === 'build' ? await preview(config) : await (await createServer(config)).listen();
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    await page.getByRole('heading', { level: 1 }).waitFor();
    await act?.();
    return await placesIn(page, folder, [375, 1280]);
  } finally {
    await server.close();
    delete process.env.NODE_ENV;
  }
}

for (const mode of MODES) {
  test(`Tailwind, ${mode}: each gap names its class and the component's line`, async ({ page, folder }) => {
    copyExample('vite-tailwind', folder);
    expect(await placesWith(mode, page, folder, () => page.getByRole('button').click())).toEqual([
      'src/App.jsx:34 padding: 20 (inline style)',
      'src/App.jsx:42 text-4xl (class text-4xl)',
      'src/components/Button.jsx:6 duration-500 (class duration-500)',
      'src/components/Button.jsx:6 px-7 (class px-7)',
      'src/components/Crossing.jsx:5 rounded-xl (class rounded-xl)',
      'src/components/Crossing.jsx:9 text-gray-500 (class text-gray-500)',
      'src/components/Harbour.jsx:7 min-w-[420px] (class min-w-[420px])',
      'src/theme.css:24 px-5 (class px-5)',
      'src/theme.css:4 --color-primary: #12707a (used by class bg-primary at src/components/Button.jsx:6)',
    ]);
  });

  test(`Sass modules, ${mode}: each gap names its declaration, variable or argument`, async ({ page, folder }) => {
    copyExample('sass-modules', folder);
    expect(await placesWith(mode, page, folder)).toEqual([
      'src/components/Hero.module.scss:23 padding: tokens.$space-sm 30px',
      'src/components/Hero.module.scss:32 background: color.adjust(tokens.$primary',
      'src/components/Shelf.module.scss:10 gap: 32px',
      'src/components/Shelf.module.scss:19 border-radius: $radius-sm',
      'src/components/Shelf.module.scss:29 28px (the argument $size)',
      'src/components/Shelf.module.scss:34 color: #7d7460',
      'src/styles/_tokens.scss:1 $primary: #4a6b24',
    ]);
  });
}

for (const mode of ['dev server', 'build'] as const) {
  test(`${mode}: classes that are composed, repeated or computed, and styles of other kinds`, async ({
    page,
    folder,
  }) => {
    copyExample('vite-tailwind', folder);
    folder.write({
      'index.html': folder.read('index.html').replace('</head>', '<style>\n.aside { color: #aa1111 }\n</style></head>'),
      'src/theme.css': `${folder.read('src/theme.css')}.quay { @apply p-4 md:p-9; }`,
      'src/plain.css': '/* Notes */\r\n.note {\r\n  color: #11aa11;\r\n}\r\n',
      'src/unused.jsx': 'export const Other = () => <div className="text-pink-600">Other</div>;',
      'src/App.jsx': `import './plain.css';
        const TONES = { loud: 'font-semibold text-pink-600', calm: 'text-ink' };
        const Line = ({ tone, className, children }) => <p className={\`block \${TONES[tone]} \${className}\`}>{children}</p>;
        const safelist = /text-lime-700/ && 'text-lime-700 is kept for the colour that is computed below';
        export const App = () => (<main className="p-4">
          <h1 className="font-display text-5xl/[1.1]">Boats</h1>
          <Line tone="loud" className="mt-5">Gale</Line>
          {/* <p className="text-sky-700">First</p> */}
          <p className="text-sky-700">First</p>
          <p className="text-sky-700">Second</p>
          <p className="text-violet-700">{String(1)}</p>
          <p className="text-violet-700">{String(2)}</p>
          <p className={['text', 'lime', 700].join('-')} title={safelist}>Computed</p>
          <div className="space-y-7"><p>One</p><p>Two</p></div>
          <p className="aside">Aside</p>
          <p className="note">Note</p>
          <p className="bg-linear-to-r from-purple-300 to-foam">Fading</p>
          <p className="quay">Quay</p>
          <h2>Unstyled heading</h2>
        </main>);`,
    });
    const places = await placesWith(mode, page, folder);
    expect(places).toContain('src/App.jsx:19 h2>Unstyled heading</h2> (add a class for font-size)');
    expect(places.filter((place) => !place.includes('add a class'))).toEqual([
      '(class text-lime-700, which no source file spells out)',
      '(class text-violet-700 at one of src/App.jsx:11, src/App.jsx:12)',
      'index.html:8 color: #aa1111',
      'src/App.jsx:10 text-sky-700 (class text-sky-700)',
      'src/App.jsx:14 space-y-7 (class space-y-7)',
      'src/App.jsx:17 from-purple-300 (class from-purple-300)',
      'src/App.jsx:2 text-pink-600 (class text-pink-600)',
      'src/App.jsx:7 mt-5 (class mt-5)',
      'src/App.jsx:9 text-sky-700 (class text-sky-700)',
      'src/plain.css:3 color: #11aa11',
      'src/theme.css:27 md:p-9 (class md:p-9)',
    ]);
  });
}

test('an undefined variable is placed at its line, though the built stylesheet has no map', async ({
  page,
  folder,
}) => {
  copyExample('vite-tailwind', folder);
  const css = `${folder.read('src/theme.css')}\nh1 {\n  margin-top: 0;\n  background: var(--color-sand);\n}\n`;
  folder.write({ 'src/theme.css': css });
  const line = css.split('\n').findIndex((text) => text.includes('--color-sand')) + 1;
  expect(await placesWith('dev server', page, folder)).toContain(`src/theme.css:${line} background: var(--color-sand)`);
});
