import type { Page } from '@playwright/test';
import type { Blame } from '../criteria/finding.js';
import type { SheetPosition } from '../model/capture.js';
import { memoize } from '../model/collections.js';
import type { Location } from '../model/location.js';
import type { Cascade, Declaration } from './cascade.js';
import { Lines, locationIn } from './lines.js';
import type { Place, Trail } from './place.js';
import { isTailwindOutput, type ProjectFiles } from './project-files.js';
import type { Provenance } from './sheet-places.js';
import { followMap, loadSourceMap, type Mapped } from './source-map.js';
import { describeBuilt, indexDeclarations } from './styles/built.js';
import { StyleLibrary } from './styles/library.js';
import { Origins, type Question } from './styles/origins.js';
import { classesIn } from './styles/selectors.js';
import { offsetOf, STYLE_EXTENSIONS, type StyleFile } from './styles/style-file.js';
import { trailFrom } from './styles/trail.js';
import type { Written } from './styles/written.js';

/** Leads from a stylesheet that a tool made to the sources, by its map or else by searching them. */
export class BuiltPlaces {
  #origins: Origins;
  #declarationsOf = memoize(({ sheet }: Provenance) => indexDeclarations(sheet.text));
  #mapOf = memoize(({ sheet, onDisk }: Provenance) => loadSourceMap(sheet, onDisk, this.files, this.page));

  constructor(
    private readonly files: ProjectFiles,
    private readonly page: Page,
  ) {
    const sources = files.sources(STYLE_EXTENSIONS);
    this.#origins = new Origins(new StyleLibrary(sources, files.read));
  }

  /** Undefined where no source of the project has it. */
  async trailOf(
    from: Provenance,
    declaration: Declaration,
    blame: Blame,
    cascade: Cascade,
  ): Promise<Trail | undefined> {
    const { position, name, matching, depth } = declaration;
    const node = position && this.#declarationsOf(from).get(`${position.line}:${position.column}`);
    if (!position || !node) return undefined;
    // A border may have taken its colour from `color`, and any value from a custom property.
    const property = cascade.sets(name, blame.property) ? blame.property : name;
    const question = {
      built: describeBuilt(node, matching),
      property,
      setsIt: (other: string) => cascade.sets(other, property),
    };
    const mapped = await this.#mapped(from, position);
    const isPackaged = mapped && 'library' in mapped;
    const candidates = isPackaged ? [] : this.#originsOf(question, from, mapped);
    const trail = trailFrom(
      candidates,
      { ...blame, property: name.startsWith('--') ? blame.property : property },
      this.#origins.sass,
    );
    if (trail) return trail;

    const isTailwind = isTailwindOutput(from.sheet.text);
    const classes = classesIn(question.built.selectors[0] ?? '');
    const utility = classes.find((one) => one.includes(':')) ?? classes[0];
    const applied = isTailwind && utility && this.#origins.appliedWithVariant(utility, property);
    if (applied) return { use: applied };
    if (isTailwind && !/components|base|theme/.test(declaration.layer)) {
      const isOfOtherPackage = isPackaged && !mapped.library.startsWith('tailwindcss/');
      if (utility && !isOfOtherPackage) return { use: { kind: 'class', name: utility, depth } };
    }
    if (isTailwind && /base/.test(declaration.layer) && depth === 0) {
      return { use: { kind: 'missing class', property: blame.property } };
    }
    if (isPackaged) return { use: { note: `set by the package ${mapped.library}` } };
    return mapped?.isCurrent && this.#startsWith(mapped.location, name)
      ? { use: { source: mapped.location } }
      : undefined;
  }

  /** The start of a rule, found through the declaration that comes first in it. */
  async ruleAt(from: Provenance, position: SheetPosition): Promise<Place | undefined> {
    const mapped = await this.#mapped(from, position);
    if (mapped && 'location' in mapped && mapped.isCurrent) return { source: mapped.location };
    const node = [...this.#declarationsOf(from).values()].find(({ source }) => {
      const { line = 1, column = 1 } = source?.start ?? {};
      return line - 1 > position.line || (line - 1 === position.line && column > position.column);
    });
    const rule = node?.parent;
    // A minifier may have merged several rules into this one.
    if (!node || rule?.type !== 'rule' || rule.selectors.length > 1) return undefined;
    if (rule.source?.start?.line !== position.line + 1 || rule.source.start.column !== position.column + 1)
      return undefined;
    const question = { built: describeBuilt(node), property: node.prop, setsIt: (name: string) => name === node.prop };
    const [only, rival] = this.#originsOf(question, from, undefined);
    const written = (only?.calls[0]?.include ?? only?.node)?.parent;
    if (!only || rival || written?.type !== 'rule') return undefined;
    return { source: locationIn(only.owner, offsetOf(written)) };
  }

  async #mapped(from: Provenance, position: SheetPosition): Promise<Mapped | undefined> {
    const map = await this.#mapOf(from);
    return map && followMap(map, position, this.files);
  }

  #originsOf(question: Question, { entry, onDisk, sheet }: Provenance, mapped: Mapped | undefined): Written[] {
    const origins = this.#origins;
    const { library } = origins;
    if (entry?.includes('node_modules/')) return [];
    const entered = entry ? library.get(entry) : undefined;
    const files = (): StyleFile[] =>
      entered ? library.closureOf(entered) : library.all().filter(({ file }) => file !== onDisk);

    if (mapped && 'location' in mapped && mapped.isCurrent) {
      const source = /\.(sass|styl|[jt]sx?)$/.test(mapped.location.file)
        ? undefined
        : library.get(mapped.location.file);
      if (!source) return [];
      const found = origins.at(question, source, new Lines(source.text).offsetAt(mapped.location), files());
      if (found.length > 0) return found;
    }
    return origins.search(question, files(), sheet.text);
  }

  /** For a language that isn't parsed here, the map is believed if the property stands where it points. */
  #startsWith(location: Location, property: string): boolean {
    const text = this.files.read(location.file) ?? '';
    return text.startsWith(property, new Lines(text).offsetAt(location));
  }
}
