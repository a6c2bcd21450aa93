import { defineConfig } from '@playwright/test';
import { withDesignGate } from 'playwright-design-gate';

const port = Number(process.env.PORT ?? 3000);

export default withDesignGate(
  defineConfig({
    testDir: 'tests',
    timeout: 120_000,
    use: {
      baseURL: `http://127.0.0.1:${port}`,
      launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER || undefined },
    },
    webServer: {
      command: `npx next dev --hostname 127.0.0.1 --port ${port}`,
      url: `http://127.0.0.1:${port}`,
      env: { NEXT_TELEMETRY_DISABLED: '1' },
      timeout: 120_000,
    },
  }),
  { widths: [375, 1280], failOn: 'major', themes: { dark: { class: 'dark' } } },
);
