import { get } from 'node:http';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { formatResult } from '../../dist/report/summary.js';
import { openChecker } from '../../dist/run/checker.js';
import { FileHost } from '../../dist/run/file-host.js';
import { isRedirect, isSentToSignIn } from '../../dist/run/redirect.js';
import { siteRootOf } from '../../dist/run/site-root.js';
import { BODY, CSS, DESIGN, DRIFTED_CSS } from '../support/bakery.js';
import { test } from '../support/folder.js';

test('a file gets its root paths, modules and fetches, keeps its source lines, and says where it led', async ({
  folder,
}) => {
  folder.write({
    'DESIGN.md': DESIGN,
    'copy/app.css': DRIFTED_CSS,
    'my site/app.css': DRIFTED_CSS,
    'my site/body.json': JSON.stringify(BODY),
    'my site/draw.js': `document.body.innerHTML = await (await fetch('/body.json')).json();`,
    'my site/shop/index.html':
      '<!doctype html><link rel="stylesheet" href="/app.css"><script type="module" src="../draw.js"></script>',
    'my site/account.html': '<script>location.replace("sign-in")</script>',
    'my site/sign-in.html': `<!doctype html><style>${CSS}</style>${BODY}`,
  });
  const urlOf = (name: string): string => pathToFileURL(folder.path(`my site/${name}`)).href;
  const checker = await openChecker('my site/shop', 'DESIGN.md', { widths: [1280] }, folder.root);
  try {
    const { result } = await checker.check({ screenshots: false });
    expect(result.url).toBe(urlOf('shop/index.html'));
    expect(result.redirectedFrom).toBeUndefined();
    expect(result.gaps).toMatchObject([{ occurrences: [{ source: { file: 'my site/app.css', line: 5 } }] }]);

    const { result: led } = await checker.check({ screenshots: false, url: urlOf('account.html') });
    expect(led).toMatchObject({
      tier: 'PASS WITH NOTES',
      url: urlOf('sign-in.html'),
      redirectedFrom: urlOf('account.html'),
    });
    expect(formatResult(led, 'blocker')).toMatch(/sign-in\.html, redirected from .*storageState/s);
    const updating = checker.check({ url: urlOf('account.html'), baseline: 'known.json', updateBaseline: true });
    await expect(updating).rejects.toThrow('its baseline was not written');
  } finally {
    await checker.close();
  }
});

test("a site's root is the nearest folder that meets the page's references", ({ folder }) => {
  folder.write({
    'app.css': '',
    'fonts/a.woff2': '',
    'dist/app.css': '',
    'dist/index.html': '<link href="/app.css?v=2">',
    'blog/app.css': '',
    'blog/post.html': '<link href=app.css><link href=../app.css>',
    'mock/site.css': '@font-face { src: url(../fonts/a.woff2) }',
    'mock/page.html': "<link href='site.css'>",
  });
  const roots = ['dist/index.html', 'blog/post.html', 'mock/page.html'].map((page) => siteRootOf(folder.path(page)));
  expect(roots).toEqual([folder.path('dist'), folder.root, folder.root]);
});

test('the host serves no secret, nothing above its folder, and no other host name', async ({ folder }) => {
  folder.write({
    'above.txt': 'x',
    'site/index.html': 'x',
    'site/.env': 'x',
    'site/tls.key': 'x',
    'site/docs/index.html': 'x',
    'site/100% é.txt': 'x',
  });
  const host = new FileHost();
  const address = await host.addressOf(pathToFileURL(folder.path('site/index.html')).href);
  const statusOf = (path: string, headers = {}): Promise<number | undefined> =>
    new Promise((resolve) => get(address, { path, headers }, (response) => resolve(response.resume().statusCode)));
  const paths = ['/', '/100%25%20%C3%A9.txt', '/docs', '/.env', '/tls.key', '/..%2fabove.txt', '/%00'];
  expect(await Promise.all(paths.map((path) => statusOf(path)))).toEqual([200, 200, 302, 404, 404, 404, 404]);
  expect(await statusOf('/', { host: 'elsewhere.test' })).toBe(404);
  await host.close();
});

test('another spelling of an address is no redirect', () => {
  const from = (reached: string): boolean[] =>
    [isRedirect, isSentToSignIn].map((is) => is('http://app.test/docs', new URL(reached, 'http://app.test').href));
  for (const same of ['/docs/', '/docs/index.html', '/docs#top', '/docs#/']) expect(from(same)).toEqual([false, false]);
  for (const other of ['/en/docs', '/authors', '/blog-in-brief']) expect(from(other)).toEqual([true, false]);
  for (const login of ['/users/sign_in', '/docs#/login', '//sso.app.test/']) expect(from(login)).toEqual([true, true]);
});
