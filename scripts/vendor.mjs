import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build } from 'esbuild';
import { licencesOf } from './licences.mjs';

/** Large packages of which little is used. They are development dependencies, and users get that part in dist/vendor. */
export const BUNDLED = [
  '@anthropic-ai/sdk',
  '@babel/parser',
  '@hono/node-server',
  '@modelcontextprotocol/server',
  '@terrazzo/parser',
  'css-tree',
  'hono',
];

const VENDOR = 'dist/vendor';
const IMPORT = new RegExp(
  String.raw`(?<=^import (\{[^}]*\}) from |\bimport\()'((?:${BUNDLED.join('|')})(?:/[^']+)?)'`,
  'gm',
);

/** Bundles what the compiled files import of those packages, and points their imports at the bundles. */
export async function bundleLibraries() {
  const exportsOf = redirectImports();
  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const { metafile } = await build({
    entryPoints: [...exportsOf.keys()].map((specifier) => ({ in: `used:${specifier}`, out: `${specifier}/index` })),
    plugins: [usedParts(exportsOf)],
    external: Object.keys(dependencies),
    outdir: VENDOR,
    chunkNames: 'shared/[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    // Names and lines stay, so that a stack trace can be read.
    minifySyntax: true,
    metafile: true,
    logLevel: 'warning',
  });
  refuseRequires(metafile);
  writeFileSync(`${VENDOR}/LICENSES.txt`, licencesOf(metafile));
}

/** Returns the export clauses that each specifier's bundle needs. An `import()` may use any export. */
function redirectImports() {
  const exportsOf = new Map();
  for (const name of readdirSync('dist', { recursive: true }).filter((name) => name.endsWith('.js'))) {
    const file = join('dist', name);
    const code = readFileSync(file, 'utf8');
    const redirected = code.replace(IMPORT, (_, clause, specifier) => {
      const names = clause ? [...clause.matchAll(/[{,]\s*(\w+)/g)].map(([, name]) => `{ ${name} }`) : ['*'];
      exportsOf.set(specifier, new Set([...(exportsOf.get(specifier) ?? []), ...names]));
      return `'./${relative(dirname(file), `${VENDOR}/${specifier}/index.js`).replaceAll('\\', '/')}'`;
    });
    if (redirected !== code) writeFileSync(file, redirected);
  }
  return exportsOf;
}

function usedParts(exportsOf) {
  return {
    name: 'used-parts',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^used:/ }, ({ path }) => ({ namespace: 'used', path: path.slice('used:'.length) }));
      onLoad({ filter: /./, namespace: 'used' }, ({ path }) => ({
        contents: [...exportsOf.get(path)].map((clause) => `export ${clause} from '${path}';`).join('\n'),
        resolveDir: '.',
      }));
    },
  };
}

/** An ES module has no `require`, and esbuild leaves it to fail when the line is run. */
function refuseRequires({ outputs }) {
  const calls = Object.values(outputs).flatMap(({ imports }) => imports.filter(({ kind }) => kind === 'require-call'));
  if (calls.length > 0) throw new Error(`A bundled package requires ${calls.map(({ path }) => path).join(', ')}.`);
}
