import type { AtRule } from 'postcss';
import { withNote } from '../../model/action.js';
import { groupBy, memoize, sumBy } from '../../model/collections.js';
import { locationIn } from '../lines.js';
import type { Place } from '../place.js';
import { parseUtility, utilitySets } from '../utilities.js';
import { type Agreement, compareConditions, compareValues } from './agreement.js';
import { type Built, selectorsOf } from './built.js';
import type { StyleLibrary } from './library.js';
import { Sass } from './sass.js';
import { classesIn, isModule, moduleMates, sameClasses, shapeOf } from './selectors.js';
import { offsetOf, paramsOffset, type StyleFile } from './style-file.js';
import { type Written, writtenIn } from './written.js';

/** A build may drop the classes that no page uses. */
const LEAST_SHARE_BUILT = 1 / 3;

/** A built declaration, and which of its longhands is at fault. */
export interface Question {
  built: Built;
  property: string;
  /** Whether a property of this name sets the one at fault. */
  setsIt(name: string): boolean;
}

/** Finds where a built declaration was written. Each answer lists all places that fit equally well. */
export class Origins {
  readonly sass: Sass;
  #writtenIn = memoize((source: StyleFile) => writtenIn(source, this.sass));
  #byShape = memoize((source: StyleFile) =>
    groupBy(
      this.#writtenIn(source).flatMap((written) => written.selectors.map((selector) => ({ written, selector }))),
      ({ selector }) => shapeOf(selector),
    ),
  );
  #classesBuilt = memoize((css: string) => new Set(selectorsOf(css).flatMap(classesIn)));
  /** Any two stylesheets may have `h1 { font-weight: 400 }`, so enough of a file's classes must be in the build too. */
  #wentInto = memoize((css: string) => {
    return memoize((source: StyleFile) => {
      const built = this.#classesBuilt(css);
      const own = [...new Set(this.#writtenIn(source).flatMap(({ selectors }) => selectors.flatMap(classesIn)))];
      return isModule(source) || own.filter((name) => built.has(name)).length >= own.length * LEAST_SHARE_BUILT;
    });
  });

  constructor(readonly library: StyleLibrary) {
    this.sass = new Sass(library);
  }

  /** By selector, queries and value, among `files`. `css` is the whole built stylesheet. */
  search(question: Question, files: StyleFile[], css: string): Written[] {
    const { built } = question;
    const fitting = this.#withSelector(built, files).filter(
      (written) =>
        this.#wentInto(css)(written.owner) &&
        compareConditions(written.conditions, built.conditions) !== 'different' &&
        this.#agreement(written, question) !== 'different',
    );
    // Of several that one file gives the same selector under the same queries, the last one wins.
    const rivals = [...groupBy(fitting, ({ owner, conditions }) => `${owner.file} ${conditions}`).values()].map(
      (group) => group.at(-1) ?? group[0],
    );
    const mates = rivals.length > 1 ? moduleMates(built.selectors[0] ?? '', this.#classesBuilt(css)) : [];
    const scored = rivals.map((written) => ({ written, score: this.#likeness(written, question, mates) }));
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score === best).map(({ written }) => written);
  }

  /** What a source map leads to. Some maps lead to the rule only, and a mixin's line has many callers. */
  at(question: Question, source: StyleFile, offset: number, files: StyleFile[]): Written[] {
    const isHere = ({ source: from, node }: Written): boolean =>
      from === source && offsetOf(node) <= offset && offset < (node.source?.end?.offset ?? 0);
    const fits = (written: Written): boolean => this.#agreement(written, question) !== 'different';
    const called = this.#withSelector(question.built, files).filter(isHere);
    const here = (called.length > 0 ? called : this.#writtenIn(source).filter(isHere)).filter(fits);
    const inRule = this.#writtenIn(source).filter(({ node, calls }) => {
      const rule = (calls[0]?.include ?? node).parent;
      return rule?.type === 'rule' && offsetOf(rule) === offset;
    });
    // A minifier may have merged the longhand that wins into the shorthand that the map names.
    const [first] = here;
    const overriding = first?.block.slice(first.block.indexOf(first) + 1).filter(fits) ?? [];
    return (first ? [first, ...overriding] : inRule.filter(fits)).slice(-1);
  }

  /** The class with a variant, such as `md:p-8`, that an `@apply` gives the class `owner`. */
  appliedWithVariant(owner: string, property: string): Place | undefined {
    const [only, other] = this.library
      .all()
      .filter(({ text }) => text.includes('@apply'))
      .flatMap((source) => this.#writtenIn(source))
      .flatMap(({ node, source, selectors }) => {
        const isOwn = node.type === 'atrule' && selectors.some((selector) => classesIn(selector).includes(owner));
        const applied = isOwn ? appliedClass(node, property, true) : undefined;
        return applied
          ? { source: locationIn(source, applied.offset), ...withNote({ kind: 'change-class', name: applied.name }) }
          : [];
      });
    return other ? undefined : only;
  }

  #withSelector({ selectors }: Built, files: StyleFile[]): Written[] {
    const found = selectors.flatMap((built) => {
      const shape = shapeOf(built);
      return files
        .flatMap((source) => this.#byShape(source).get(shape) ?? [])
        .filter(({ written, selector }) => sameClasses(selector, built, written.owner));
    });
    return [...new Set(found.map(({ written }) => written))];
  }

  #agreement(written: Written, { built, property, setsIt }: Question): Agreement {
    const { node } = written;
    if (node.type === 'atrule') return appliedClass(node, property) ? 'unknown' : 'different';
    if (!setsIt(node.prop) || Boolean(node.important) !== Boolean(built.node.important)) return 'different';
    return compareValues(this.sass.resolve(node.value, written), built.node.value, node.prop === built.node.prop);
  }

  /** How well the rest of its rule and of its module agree with the built ones. */
  #likeness(written: Written, question: Question, mates: string[]): number {
    const { siblings, conditions } = question.built;
    const agreeing = sumBy(written.block, (other) => {
      const { node } = other;
      if (other === written || node.type !== 'decl') return 0;
      const twin = siblings.find(({ prop }) => prop === node.prop);
      const agreement = twin ? compareValues(this.sass.resolve(node.value, other), twin.value, true) : 'different';
      return agreement === 'different' ? -1 : 1;
    });
    const selectors = [...new Set(this.#writtenIn(written.owner).flatMap((one) => one.selectors))].join();
    const isSure = [this.#agreement(written, question), compareConditions(written.conditions, conditions)];
    return (
      agreeing +
      2 * isSure.filter((agreement) => agreement === 'same').length -
      10 * mates.filter((name) => !selectors.includes(`.${name}`)).length
    );
  }
}

/** The only class of an `@apply` that sets the property, and where it stands. */
export function appliedClass(
  rule: AtRule,
  property: string,
  hasVariant = false,
): { name: string; offset: number } | undefined {
  const [only, other] = [...rule.params.matchAll(/\S+/g)].filter(
    ([name]) => Boolean(parseUtility(name).variants) === hasVariant && utilitySets(name, property),
  );
  return only && !other ? { name: only[0], offset: paramsOffset(rule) + only.index } : undefined;
}
