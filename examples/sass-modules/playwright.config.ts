import { defineConfig } from '@playwright/test';
import { withDesignGate } from 'playwright-design-gate';

const port = Number(process.env.PORT ?? 5174);

export default withDesignGate(
  defineConfig({
    testDir: 'tests',
    fullyParallel: true,
    use: {
      baseURL: `http://127.0.0.1:${port}`,
      launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER || undefined },
    },
    webServer: { command: `npx vite --host 127.0.0.1 --port ${port} --strictPort`, port },
  }),
  { widths: [375, 1280], failOn: 'major', implementer: 'tokens', editable: ['src'] },
);
