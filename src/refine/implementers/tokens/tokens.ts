import { resolve } from 'node:path';
import { CssSyntaxError, type Declaration } from 'postcss';
import type { Location } from '../../../model/location.js';
import type { Gap } from '../../../model/result.js';
import { someOf } from '../../../report/text.js';
import type { Project } from '../../project.js';
import type { Implementer, Task } from '../implementer.js';
import { mayHaveBackfired } from './backfire.js';
import { type Aim, rewriteValue } from './rewrite.js';
import { readSheet, type Sheet, STYLE_FILE, writtenValue } from './sheet.js';
import { Variables } from './variables.js';

interface Fault {
  file: string;
  source: Location;
  aim: Aim;
}

/** Rewrites the declarations at fault to the design's values. It needs no model and no network. */
export const tokensImplementer: Implementer = { name: 'tokens', confined: true, prepare() {}, edit };

async function edit({ project, gaps, setback, backfired = [] }: Task): Promise<string | undefined> {
  const faults = faultsOf(setback && backfired.length === 0 ? saferPart(gaps) : gaps, project);
  const editable = new Set(project.editableFiles().filter((file) => STYLE_FILE.test(file)));
  const files = [...new Set(faults.map(({ file }) => file))];
  const sheets = files.filter((file) => editable.has(file)).flatMap(tryToRead);
  const plans = sheets.map((sheet) => ({ sheet, aims: plan(sheet, faults, backfired) }));
  const changing = new Set(plans.flatMap(({ aims }) => [...aims.keys()].map(({ prop }) => prop)));
  const others = sheets.some(({ text }) => text.includes('var(')) ? project.find(['**/*.css']).flatMap(tryToRead) : [];

  for (const { sheet, aims } of plans) {
    const variables = new Variables(sheet, others, changing);
    const values = new Map<Declaration, string>();
    for (const [declaration, wanted] of aims) {
      const value = rewriteValue(declaration.prop, writtenValue(declaration), wanted, variables);
      const quoted = isInAttribute(declaration) ? requote(value, sheet, declaration) : value;
      if (quoted !== writtenValue(declaration)) values.set(declaration, quoted);
    }
    if (values.size > 0) sheet.save(values);
  }

  const skipped = files
    .filter((file) => !sheets.some((sheet) => sheet.file === file))
    .map((file) => project.name(file));
  if (skipped.length > 0) return `Skipped ${someOf(skipped)}: not editable, or not well-formed CSS or HTML.`;
  return faults.length === 0 ? 'No open gap can be closed by changing a value.' : undefined;
}

/** The same gaps would give the same edit again, so after an undo with no clue to its cause only the gravest are tried. */
function saferPart(gaps: Gap[]): Gap[] {
  const fixable = gaps.filter(({ occurrences }) => occurrences.some(({ changes }) => changes));
  const gravest = fixable.filter(({ severity }) => severity === fixable[0]?.severity);
  return gravest.length < fixable.length ? gravest : gravest.slice(0, Math.ceil(gravest.length / 2));
}

function faultsOf(gaps: Gap[], project: Project): Fault[] {
  return gaps.flatMap(({ occurrences, token }) =>
    occurrences.flatMap(({ source, changes = [] }) => {
      if (!source || /^[a-z][a-z\d+.-]+:/i.test(source.file)) return [];
      return changes.map((change) => ({ file: resolve(project.root, source.file), source, aim: { ...change, token } }));
    }),
  );
}

function tryToRead(file: string): Sheet[] {
  try {
    return [readSheet(file)];
  } catch (error) {
    if (error instanceof CssSyntaxError) return [];
    throw error;
  }
}

function plan(sheet: Sheet, faults: Fault[], backfired: Gap[]): Map<Declaration, Aim[]> {
  const aims = new Map<Declaration, Aim[]>();
  for (const { file, source, aim } of faults) {
    const declaration = file === sheet.file ? findDeclaration(sheet, source, aim) : undefined;
    if (!declaration || mayHaveBackfired(declaration, aim, backfired)) continue;
    aims.set(declaration, [...(aims.get(declaration) ?? []), aim]);
  }
  return aims;
}

/** The declaration that starts at the place, else the only one on its line that could be meant. */
function findDeclaration({ declarations }: Sheet, { line, column }: Location, aim: Aim): Declaration | undefined {
  const family = (property: string): string | undefined => property.toLowerCase().split('-')[0];
  const isRelated = ({ prop }: Declaration): boolean =>
    family(prop) === family(aim.property) ||
    aim.property.endsWith(prop) ||
    (prop === 'font' && /^line/.test(aim.property));
  const onLine = declarations.filter(({ source }) => source?.start?.line === line);
  const exact = onLine.find(({ source }) => source?.start?.column === column);
  if (exact) return exact;
  const same = onLine.filter(({ prop }) => prop === aim.property);
  const candidates = same.length > 0 ? same : onLine.filter(isRelated);
  return candidates.length === 1 ? candidates[0] : undefined;
}

function isInAttribute(declaration: Declaration): boolean {
  return declaration.parent?.type === 'root';
}

/** A font's name must not close the `style` attribute that it stands in. */
function requote(value: string, { text }: Sheet, declaration: Declaration): string {
  const opening = text[(declaration.root().source?.start?.offset ?? 0) - 1];
  return opening === "'" ? value.replaceAll("'", '"') : value.replaceAll('"', "'");
}
