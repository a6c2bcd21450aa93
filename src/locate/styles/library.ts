import { posix } from 'node:path';
import type { AtRule } from 'postcss';
import { memoize } from '../../model/collections.js';
import { parseStyleFile, type StyleFile } from './style-file.js';

interface Import {
  rule: AtRule;
  source: StyleFile;
  /** What stands before the names that it brings, such as `theme.`. */
  namespace: string;
}

/** The style files of a project, parsed when they are asked for, and how they load each other. */
export class StyleLibrary {
  readonly get = memoize((file: string): StyleFile | undefined => {
    const text = this.read(file);
    return text === undefined ? undefined : parseStyleFile(file, text);
  });

  readonly importsOf = memoize((from: StyleFile): Import[] => {
    const imports: Import[] = [];
    from.tree.walkAtRules(/^(use|forward|import)$/, (rule) => {
      const paths = [...rule.params.matchAll(/["']([^"']+)["']/g)].map(([, path = '']) => path);
      for (const path of rule.name === 'import' ? paths : paths.slice(0, 1)) {
        const source = this.#resolve(path, from.file);
        const alias = rule.params.match(/["']\s+as\s+(\S+)/)?.[1] ?? stemOf(path);
        // `@forward … as prefix-*` renames what it passes on.
        if (!source || (rule.name === 'forward' && alias.endsWith('-*'))) continue;
        imports.push({ rule, source, namespace: rule.name === 'use' && alias !== '*' ? `${alias}.` : '' });
      }
    });
    return imports;
  });

  /** `files` are relative to the project's root, with forward slashes. */
  constructor(
    readonly files: string[],
    private readonly read: (file: string) => string | undefined,
  ) {}

  all(): StyleFile[] {
    return this.files.flatMap((file) => this.get(file) ?? []);
  }

  /** A file and all that it loads. */
  closureOf(entry: StyleFile): StyleFile[] {
    const found = new Set([entry]);
    for (const one of found) for (const { source } of this.importsOf(one)) found.add(source);
    return [...found];
  }

  /** Beside the importer, else, for an alias or a load path, the only file whose path ends that way. */
  #resolve(path: string, from: string): StyleFile | undefined {
    const spellings = (base: string): string[] =>
      [base, posix.join(posix.dirname(base), `_${posix.basename(base)}`), `${base}/_index`, `${base}/index`].flatMap(
        (stem) => ['', '.scss', '.css', '.less'].map((extension) => stem + extension),
      );
    const beside = spellings(posix.join(posix.dirname(from), path)).find((file) => this.files.includes(file));
    if (beside) return this.get(beside);
    if (path.startsWith('.')) return undefined;
    const endings = spellings(path.replace(/^[@~$#]?\/|^[@~$#]/, ''));
    const [only, other] = this.files.filter((file) => endings.some((ending) => `/${file}`.endsWith(`/${ending}`)));
    return only && !other ? this.get(only) : undefined;
  }
}

/** `card` for `src/_card.module.scss`. */
export function stemOf(path: string): string {
  return posix.basename(path).replace(/^_|\..*/g, '');
}
