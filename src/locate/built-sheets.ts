import { memoizeWeakly } from '../model/collections.js';
import type { DeclarationQuery, RuleQuery } from './locators.js';
import type { ProjectFiles } from './project-files.js';
import type { Provenance } from './sheet-places.js';
import { followMap, loadSourceMap, type Mapped } from './source-map.js';
import { describeBuilt, indexDeclarations } from './styles/built.js';
import { StyleLibrary } from './styles/library.js';
import { Origins, type Question } from './styles/origins.js';
import { STYLE_EXTENSIONS } from './styles/style-file.js';

const maps = new WeakMap<Provenance, ReturnType<typeof loadSourceMap>>();

export const declarationsOf = memoizeWeakly(({ sheet }: Provenance) => indexDeclarations(sheet.text));

export const originsIn = memoizeWeakly(
  (files: ProjectFiles) => new Origins(new StyleLibrary(files.sources(STYLE_EXTENSIONS), files.read)),
);

/** Where the stylesheet's source map leads, if it has one. */
export async function mappedOf({ from, position, files, session }: RuleQuery): Promise<Mapped | undefined> {
  if (!from) return undefined;
  if (!maps.has(from)) maps.set(from, loadSourceMap(from.sheet, from.onDisk, files, session.target.page));
  const map = await maps.get(from);
  return map && followMap(map, position, files);
}

/** The declaration as it was built. Undefined where the stylesheet's text doesn't have it. */
export function questionOf({ from, position, declaration, blame, cascade }: DeclarationQuery): Question | undefined {
  const node = from && declarationsOf(from).get(`${position.line}:${position.column}`);
  if (!node) return undefined;
  // A border may have taken its colour from `color`, and any value from a custom property.
  const property = cascade.sets(declaration.name, blame.property) ? blame.property : declaration.name;
  const setsIt = (other: string): boolean => cascade.sets(other, property);
  return { built: describeBuilt(node, declaration.matching), property, setsIt };
}
