import { defineConfig } from '@playwright/test';
import { withDesignGate } from 'playwright-design-gate';

export default withDesignGate(
  defineConfig({
    use: { launchOptions: { executablePath: process.env.DESIGN_GATE_BROWSER || undefined } },
  }),
  { failOn: 'major', implementer: 'tokens', editable: ['styles.css'] },
);
