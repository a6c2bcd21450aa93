import { pathToFileURL } from 'node:url';
import { REPOSITORY } from './child.js';

const UNDOCUMENTED = JSON.stringify(pathToFileURL(`${REPOSITORY}/dist/playwright/undocumented.js`).href);

/** A Playwright project without the gate or a browser. Each of its parts notes what it sees in the file that LOG names. */
export const SPIED_PROJECT = {
  'package.json': '{ "type": "module" }',
  'note.js': `import { appendFileSync } from 'node:fs';
    export const note = (event, value = true) => appendFileSync(process.env.LOG, JSON.stringify([event, value]) + '\\n');
    export const shared = {};`,
  'playwright.config.js': `export default {
      workers: 1,
      build: { external: ['**/dist/**'] },
      retries: [{ count: 5, condition: /marked/ }],
      reporter: [['./spy.js', { own: 1 }], ['line'], ['blob']],
      globalSetup: ['./first.js', './last.js'],
      use: { ours: { hook: () => 'called' } },
      webServer: { command: 'node server.js', wait: { stdout: /port (?<spied_port>\\d+)/ } },
    };`,
  'server.js': `import { createServer } from 'node:http';
    const server = createServer((_, response) => response.end('up'));
    server.listen(0, '127.0.0.1', () => console.log('port', String(server.address().port)));`,
  'first.js': `import { note } from './note.js';
    export default () => () => note('first teardown');`,
  'last.js': `import { note, shared } from './note.js';
    export default () => async () => {
      const server = await (await fetch('http://127.0.0.1:' + process.env.SPIED_PORT)).text();
      note('last teardown', { server, fromReporter: shared.fromReporter });
    };`,
  'spy.js': `import { note, shared } from './note.js';
    import { interruptRun, isInteractive, readReporterOptions, skipFile } from ${UNDOCUMENTED};
    export default class {
      constructor(options) { note('options', readReporterOptions(options)); }
      printsToStdio() { return false; }
      async preprocess({ config }) {
        note('preprocess', { isInteractive: isInteractive(config) });
        process.env.RUNNER = process.pid;
        shared.fromReporter = true;
      }
      onBegin(_, suite) { for (const file of suite.suites[0].suites) if (file.title === 'skipped.spec.js') skipFile(file); }
      onTestBegin({ title }, { retry }) {
        note('begin ' + title + retry);
        if (process.env.INTERRUPT) interruptRun();
      }
      onTestEnd({ title, id, retries }, { retry, status }) { note('end ' + title + retry, { id, retries, status }); }
      onEnd({ status }) { note('status', status); }
    }`,
  'skipped.spec.js': `import { test } from '@playwright/test';
    import { note } from './note.js';
    test('skipped', () => note('skipped ran'));`,
  'spied.spec.js': `import { test } from '@playwright/test';
    import { note } from './note.js';
    import { hiddenAttachment, isWorkerOf } from ${UNDOCUMENTED};
    test('retried', async ({}, info) => {
      if (info.retry === 0) throw new Error('marked');
      note('worker', { isChild: isWorkerOf(Number(process.env.RUNNER)), hook: info.project.use.ours.hook() });
    });
    test('broken', async ({}, info) => {
      for (const name of ['shown', hiddenAttachment('unseen')]) await info.attach(name, { body: 'text' });
      if (info.retry === 0) throw new Error('other');
    });`,
};
