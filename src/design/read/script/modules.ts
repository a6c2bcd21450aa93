import { statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { type ParserPlugin, parse, parseExpression } from '@babel/parser';
import type * as Syntax from '@babel/types';
import { InputError, messageOf } from '../../../model/errors.js';
import { type DesignFile, openFileSync } from '../../file.js';
import { at, isGroup, keysOf, placeOf, put, type Values } from '../values.js';
import { Evaluator, isPrimitive, type Scope } from './evaluate.js';

/** What a script gets when it imports `name` from a package. Undefined for all that is not to be loaded. */
export type PackageImport = (specifier: string, name: string) => unknown;

const ENDINGS = ['', '.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.json', '/index.ts', '/index.js'];
const MOST_FILES = 100;
const BUILT_IN: Values = {
  Object: { freeze: (value: unknown) => value },
  Math: Object.fromEntries(
    (['round', 'floor', 'ceil', 'min', 'max', 'pow'] as const).map((name) => [
      name,
      (...values: [number, number]) => (values.every(isPrimitive) ? Math[name](...values) : undefined),
    ]),
  ),
};

/** What a script exports, and the project's files that it imports in turn. None of them is run. */
export class Modules {
  /** By absolute path. */
  readonly opened = new Map<string, Values>();
  /** The packages that any of them names. */
  readonly packages = new Set<string>();

  constructor(private readonly importPackage: PackageImport) {}

  /** A script that exports nothing gives its variables. */
  exportsOf(file: DesignFile): Values {
    const exported: Values = {};
    if (file.path) this.opened.set(file.path, exported);
    const evaluator = new Evaluator(file);
    const tree = parseScript(file);
    if (tree.type !== 'File') return Object.assign(exported, { default: evaluator.evaluate(tree, new Map()) });

    const scope: Scope = new Map(Object.entries(BUILT_IN).map(([name, value]) => [name, () => value]));
    const module = { exports: {} };
    const unchanged = module.exports;
    scope.set('module', () => module).set('exports', () => module.exports);
    scope.set('require', () => (specifier: unknown) => this.imported(String(specifier), 'require', file));
    const declared: [name: string, local: string, node: Syntax.Node][] = [];
    const variables: typeof declared = [];

    for (const node of tree.program.body) {
      const specifier = 'source' in node && node.source?.value;
      if (specifier) this.packages.add(specifier);
      const link = (local: string, name: string, origin: Syntax.Node): void => {
        const get = (): unknown => this.imported(specifier || '', name, file) ?? evaluator.unknown(origin);
        evaluator.bind({ ...origin, type: 'Identifier', name: local } as Syntax.Identifier, get, scope);
      };
      if (node.type === 'ImportDeclaration') {
        for (const one of node.specifiers) link(one.local.name, importedName(one), one);
      } else if (node.type === 'ExportNamedDeclaration' && node.exportKind !== 'type') {
        for (const name of node.declaration ? evaluator.declare(node.declaration, scope) : [])
          declared.push([name, name, node]);
        for (const one of node.specifiers) {
          const [name, local] = [nameOf(one.exported), one.type === 'ExportSpecifier' ? one.local.name : '*'];
          if (specifier) link(`export ${name}`, local, one);
          declared.push([name, specifier ? `export ${name}` : local, node]);
        }
      } else if (node.type === 'ExportAllDeclaration') {
        const all = this.imported(node.source.value, '*', file);
        for (const key of keysOf(all)) put(exported, key, at(all, key), placeOf(all, [key]));
      } else if (node.type === 'ExportDefaultDeclaration') {
        scope.set('default', () => evaluator.evaluate(node.declaration, scope));
        declared.push(['default', 'default', node]);
      } else if (node.type === 'ExpressionStatement') assign(node.expression, evaluator, scope);
      else for (const name of evaluator.declare(node, scope)) variables.push([name, name, node]);
    }

    if (module.exports !== unchanged || keysOf(unchanged).length > 0)
      put(exported, 'default', module.exports, placeOf(module, ['exports']));
    const isSilent = declared.length === 0 && keysOf(exported).length === 0;
    for (const [name, local, node] of isSilent ? variables : declared)
      put(exported, name, scope.get(local)?.(), evaluator.placeOf(node));
    return exported;
  }

  /** `name` may also be `*` or `require`. */
  private imported(specifier: string, name: string, from: DesignFile): unknown {
    const path = findFile(specifier, from);
    if (!path) {
      this.packages.add(specifier);
      return this.importPackage(specifier, name === 'require' ? '*' : name);
    }
    if (!this.opened.has(path) && this.opened.size >= MOST_FILES)
      throw new InputError(`${from.name} imports more than ${MOST_FILES} files, which is the limit for a design.`);
    const exported = this.opened.get(path) ?? this.exportsOf(openFileSync(path, from.root ?? '.'));
    if (name === 'require') return keysOf(exported).length === 1 ? (exported.default ?? exported) : exported;
    return name === '*' ? exported : (at(exported, name) ?? at(exported, 'default', name));
  }
}

/** `theme = …`, `theme.typography.h1 = …` and `module.exports = …` */
function assign(node: Syntax.Expression, evaluator: Evaluator, scope: Scope): void {
  if (node.type !== 'AssignmentExpression') return;
  const { left, right, operator } = node;
  const value = operator === '=' ? evaluator.evaluate(right, scope) : evaluator.unknown(node);
  if (left.type === 'Identifier') scope.set(left.name, () => value);
  if (left.type !== 'MemberExpression') return;
  const owner = evaluator.evaluate(left.object, scope);
  const key = evaluator.keyOf(left.property, left.computed, scope);
  if (isGroup(owner) && key && !Array.isArray(owner)) put(owner, key, value, evaluator.placeOf(node));
}

function parseScript({ name, text }: DesignFile): Syntax.File | Syntax.Expression {
  const ending = extname(name).toLowerCase();
  const plugins: ParserPlugin[] = /^\.[cm]?ts$/.test(ending) ? ['typescript'] : ['typescript', 'jsx'];
  try {
    if (ending === '.json') return parseExpression(text);
    return parse(text, { sourceType: 'unambiguous', plugins, errorRecovery: true });
  } catch (error) {
    const [, reason = messageOf(error), line = 1] = /^(.*?)\.? \((\d+):\d+\)$/.exec(messageOf(error)) ?? [];
    throw new InputError(`${name}:${line}: invalid script (${reason}).`);
  }
}

/** `@/` and `~/` are taken for the project's `src` folder or its root, as most templates have them. */
function findFile(specifier: string, { path, root = '.' }: DesignFile): string | undefined {
  const aliased = /^[@~]\/(.+)/.exec(specifier)?.[1];
  const starts = aliased
    ? [resolve(root, 'src', aliased), resolve(root, aliased)]
    : specifier.startsWith('.') && path
      ? [resolve(dirname(path), specifier)]
      : [];
  return starts
    .flatMap((start) => [...ENDINGS.map((ending) => resolve(start + ending)), start.replace(/js(x?)$/, 'ts$1')])
    .find((one) => /\.([cm]?[jt]sx?|json)$/.test(one) && statSync(one, { throwIfNoEntry: false })?.isFile());
}

function importedName(one: Syntax.ImportDeclaration['specifiers'][number]): string {
  if (one.type === 'ImportSpecifier') return nameOf(one.imported);
  return one.type === 'ImportDefaultSpecifier' ? 'default' : '*';
}

function nameOf(node: Syntax.Identifier | Syntax.StringLiteral): string {
  return node.type === 'Identifier' ? node.name : node.value;
}
