import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from '@playwright/test';
import { build } from 'esbuild';
import { scoreDesign } from 'playwright-design-gate';
import { REPOSITORY } from '../../support/child.js';
import { test } from '../../support/folder.js';

const DESIGN = `---
colors: { canvas: "#ffffff", ink: "#111111", primary: "#1d4ed8" }
spacing: { sm: 8px, md: 16px, lg: 24px }
rounded: { md: 8px }
---`;
const APP = `import styled from '@emotion/styled';
import Box from '@mui/material/Box';
import Chip from '@mui/material/Chip';
import { createTheme, ThemeProvider } from '@mui/material/styles';
import { createRoot } from 'react-dom/client';
const theme = createTheme({ palette: { secondary: { main: '#a01090' } } });
const Note = styled.p\`
  margin: 0;
  color: #11aa11;
\`;
const Tile = styled('div')({ background: '#ffffff', border: '1px solid #111111', borderRadius: 3 });
const rust = '#b7410e';
createRoot(document.body).render(<ThemeProvider theme={theme}><Box sx={{ color: '#111111' }}>
  <Note>One</Note><Tile>Two</Tile>
  <Box sx={{ p: '29px' }}>Three</Box>
  <Box sx={{ p: '29px', display: 'flex' }}>{'Four'}</Box>
  <Box sx={{ color: rust, m: 2.5 }}>Five</Box>
  <Box sx={{ px: 12 }}><Chip color="secondary" label="Six" /></Box>
</Box></ThemeProvider>);`;

for (const mode of ['development', 'production']) {
  test(`MUI and Emotion, ${mode}: the team's values have lines, and the library's are minor @slow`, async ({
    page,
    folder,
  }) => {
    folder.write({
      'DESIGN.md': DESIGN,
      'src/app.jsx': APP,
      'index.html': '<!doctype html><body><script src="dist/app.js"></script>',
    });
    await build({
      entryPoints: [folder.path('src/app.jsx')],
      outdir: folder.path('dist'),
      nodePaths: [join(REPOSITORY, 'node_modules')],
      define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
      bundle: true,
      jsx: 'automatic',
    });
    await page.goto(pathToFileURL(folder.path('index.html')).href);
    await page.getByText('Six').waitFor();
    process.env.DESIGN_GATE_ROOT = folder.root;
    const { gaps } = await scoreDesign(page, 'DESIGN.md', { widths: [1280] }).finally(() => {
      delete process.env.DESIGN_GATE_ROOT;
    });

    const lines = gaps.map(
      ({ severity, current, occurrences }) =>
        `${severity} ${current} ${occurrences.map(({ source, note }) => source?.line ?? note)}`,
    );
    expect(lines.sort()).toEqual([
      'major #11aa11 9',
      'major #a01090 6',
      'major #b7410e 12',
      'major 20px 17',
      'major 29px 15,16',
      'major 3px 11',
      'minor 12px set by MUI',
      'minor 16px set by MUI',
      'minor 96px 18',
    ]);
  });
}
