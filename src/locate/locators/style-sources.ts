import type { Declaration } from 'postcss';
import { declarationsOf, mappedOf, originsIn, questionOf } from '../built-sheets.js';
import { Lines, locationIn } from '../lines.js';
import type { RuleQuery, StyleLocator } from '../locators.js';
import type { Mapped } from '../source-map.js';
import { describeBuilt } from '../styles/built.js';
import type { Question } from '../styles/origins.js';
import { offsetOf } from '../styles/style-file.js';
import { trailFrom } from '../styles/trail.js';
import type { Written } from '../styles/written.js';

/** Finds built CSS in the project's stylesheets, Sass and `<style>` blocks, by its map or else by searching them. */
export const locator: StyleLocator = {
  async trailOf(query) {
    const { declaration, blame, files } = query;
    const question = questionOf(query);
    const mapped = question && (await mappedOf(query));
    if (!question || (mapped && 'library' in mapped)) return undefined;
    const property = declaration.name.startsWith('--') ? blame.property : question.property;
    return trailFrom(originsOf(question, query, mapped), { ...blame, property }, originsIn(files).sass);
  },

  /** The position is a declaration's or a rule's. A rule is found through the declaration that comes first in it. */
  async ruleAt(query) {
    const { from, position } = query;
    const mapped = await mappedOf(query);
    if (mapped && 'location' in mapped && mapped.isCurrent) return { source: mapped.location };
    const itself = from && declarationsOf(from).get(`${position.line}:${position.column}`);
    const origin = itself && onlyOriginOf(itself, query);
    if (origin) return { source: locationIn(origin.source, offsetOf(origin.node)) };

    const node = [...(from ? declarationsOf(from).values() : [])].find(({ source }) => {
      const { line = 1, column = 1 } = source?.start ?? {};
      return line - 1 > position.line || (line - 1 === position.line && column > position.column);
    });
    const rule = node?.parent;
    // A minifier may have merged several rules into this one.
    if (!node || rule?.type !== 'rule' || rule.selectors.length > 1) return undefined;
    if (rule.source?.start?.line !== position.line + 1 || rule.source.start.column !== position.column + 1)
      return undefined;
    const only = onlyOriginOf(node, query);
    const written = (only?.calls[0]?.include ?? only?.node)?.parent;
    if (!only || written?.type !== 'rule') return undefined;
    return { source: locationIn(only.owner, offsetOf(written)) };
  },
};

function onlyOriginOf(node: Declaration, query: RuleQuery): Written | undefined {
  const question = { built: describeBuilt(node), property: node.prop, setsIt: (name: string) => name === node.prop };
  const [only, rival] = originsOf(question, query);
  return rival ? undefined : only;
}

function originsOf(question: Question, { from, files }: RuleQuery, mapped?: Mapped): Written[] {
  if (!from || from.package) return [];
  const origins = originsIn(files);
  const { library } = origins;
  const entered = from.entry ? library.get(from.entry) : undefined;
  const sources = () =>
    entered ? library.closureOf(entered) : library.all().filter(({ file }) => file !== from.onDisk);

  if (mapped && 'location' in mapped && mapped.isCurrent) {
    const { location } = mapped;
    const source = /\.(sass|styl|[jt]sx?)$/.test(location.file) ? undefined : library.get(location.file);
    if (!source) return [];
    const found = origins.at(question, source, new Lines(source.text).offsetAt(location), sources());
    if (found.length > 0) return found;
  }
  return origins.search(question, sources(), from.sheet.text);
}
