import { resolve } from 'node:path';
import { LIBRARIES } from '../../../locate/libraries.js';
import { Lines } from '../../../locate/lines.js';
import { readTemplates, templateOf } from '../../../locate/markup/templates.js';
import { ProjectFiles } from '../../../locate/project-files.js';
import { StyleLibrary } from '../../../locate/styles/library.js';
import { Sass } from '../../../locate/styles/sass.js';
import { STYLE_EXTENSIONS, STYLESHEET, type StyleFile, WITH_STYLE_BLOCKS } from '../../../locate/styles/style-file.js';
import { memoize } from '../../../model/collections.js';
import type { Token } from '../../../model/design.js';
import type { Location } from '../../../model/location.js';
import type { Project } from '../../workspace/project.js';
import { statsOf } from '../../workspace/snapshot.js';
import { followLinks } from '../../workspace/tree.js';
import { inlineSite } from './inline-sites.js';
import { type Mention, mentionsOf } from './mentions.js';
import { entrySite, type ScriptContext } from './scripts/entry-site.js';
import type { Aim, EditSite } from './site.js';
import { readSourceFile } from './source-file.js';
import { StyleSites } from './style-sites.js';
import { classSite } from './tailwind/class-site.js';
import { inComponents } from './tailwind/in-components.js';
import { Theme } from './tailwind/theme.js';
import { isNamedAfter, sheetsSeenBy, Variables } from './variables.js';

const SCRIPT = /\.m?[jt]sx?$/;

/** The project's files as they are before the round's edits. Names are relative to its root. */
export class Sources {
  readonly library: StyleLibrary;
  /** The variables that this round redefines, and that therefore can't stand for a value. */
  readonly changing = new Set<string>();
  readonly open = memoize((file: string) => readSourceFile(this.pathOf(file)));
  #files: ProjectFiles;
  #templates = memoize(() => readTemplates(this.#files));
  #editable = memoize((file: string) => this.#whyNotWritable(file) === undefined);
  #sass: Sass;
  #linesOf = memoize((file: string) => new Lines(this.open(file).text));
  #theme = memoize(() => new Theme(this.library.all(), this.changing));
  #sitesIn = memoize(
    (source: StyleFile) =>
      new StyleSites(source, this.#sass, () => new Variables(sheetsSeenBy(source, this.library), this.changing)),
  );

  #templateOf = memoize((file: string) => templateOf(file, this.open(file).text));
  #scriptContext = memoize((): ScriptContext => {
    const library = LIBRARIES.find(({ imported }) =>
      this.#templates(undefined).some(({ text }) => imported.test(text)),
    );
    const all = new Variables(
      this.library.all().filter(({ file }) => STYLESHEET.test(file)),
      this.changing,
    );
    // Nothing shows which stylesheets a script's page loads, but the one with the token's own variable will be among them.
    const referenceTo = (aim: Aim): string | undefined => {
      const reference = all.referenceTo(aim);
      return reference && isNamedAfter(reference.slice('var('.length, -1), aim) ? reference : undefined;
    };
    return {
      library: library?.name,
      tokens: this.tokens,
      variables: { resolve: (css) => all.resolve(css), referenceTo },
    };
  });

  constructor(
    private readonly project: Project,
    private readonly tokens: Token[] = [],
  ) {
    const files = new ProjectFiles(project.root);
    this.#files = files;
    const read = (file: string): string | undefined => (this.#editable(file) ? this.open(file).text : files.read(file));
    this.library = new StyleLibrary(files.sources(STYLE_EXTENSIONS), read);
    this.#sass = new Sass(this.library);
  }

  pathOf(file: string): string {
    return followLinks(resolve(this.project.root, file));
  }

  canEdit(file: string): boolean {
    return this.#editable(file) && (!STYLESHEET.test(file) || this.library.get(file) !== undefined);
  }

  /** In words that follow the name of a file that can't be edited. */
  whyNotEditable(file: string): string {
    return this.#whyNotWritable(file) ?? 'is not well formed';
  }

  #whyNotWritable(file: string): string | undefined {
    const path = this.pathOf(file);
    return this.project.whyNotEditable(path) ?? (statsOf(path)?.isFile() ? undefined : 'is not a file of the project');
  }

  /** Whether the project's styles have more than one theme. */
  get hasThemes(): boolean {
    return this.#theme(undefined).hasThemes;
  }

  mentionsOf(variable: string): Mention[] {
    return mentionsOf(variable, this.library.all(), this.#templates(undefined));
  }

  /** What stands at the place, if it is something that this aim can change. */
  siteAt(place: Location, aim: Aim): EditSite | undefined {
    if (!this.canEdit(place.file)) return undefined;
    // One file may be known by a link's name as well.
    const file = this.project.name(this.pathOf(place.file));
    const { text } = this.open(file);
    const offset = this.#linesOf(file).offsetAt(place);
    const source = STYLESHEET.test(file) || WITH_STYLE_BLOCKS.test(file) ? this.library.get(file) : undefined;
    const styles = source && this.#sitesIn(source);
    const inStyles = styles?.at(offset, aim);
    if (inStyles) return inStyles;
    const template = STYLESHEET.test(file) ? undefined : this.#templateOf(file);
    const isAddition = aim.inNewRuleFor !== undefined || aim.within !== undefined;
    const entry = SCRIPT.test(file) && template && entrySite(template, offset, () => this.#scriptContext(undefined));
    if (entry) return isAddition ? undefined : entry;
    const asClass = classSite({ file, text, offset }, aim, () => this.#theme(undefined));
    if (asClass)
      return {
        ...(template && !isAddition && inComponents(template, offset, () => this.#templates(undefined))),
        ...asClass,
      };
    return isAddition
      ? undefined
      : ((template && inlineSite({ file, text, offset })) ?? styles?.onLine(place.line, aim));
  }
}
