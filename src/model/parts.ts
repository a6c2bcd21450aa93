import type { Location } from './location.js';
import type { Severity } from './result.js';

/** One longhand of a trait, and where it is set. */
interface Side {
  property: string;
  value: string;
  source?: Location;
}

/** One thing about one part of a page, such as the padding of its footer. */
export interface Trait {
  /** `navigation`, `footer`, a component, or a name from SITE.md. */
  part: string;
  /** It stands once on every page. A component doesn't. */
  isFixture: boolean;
  /** A CSS property, or `presence` or `labels`. */
  property: string;
  widths: number[];
  /** Every value that the part shows, the commonest first. For `labels`, its texts in order. */
  values: string[];
  selector: string;
  /** Of the commonest value. */
  sides: Side[];
  /** SITE.md says that the part is the same on every page. */
  promised: boolean;
}

/** What a page may have in common with the others of its site. */
export interface PageParts {
  /** Pages are compared only within one edition: one design, theme, language and Playwright project. */
  edition: string;
  /** Whether a SITE.md is in force. Without one, a difference is reported and fails nothing. */
  binding: boolean;
  /** What the option `rules` gives to its differences. */
  severity?: Severity;
  traits: Trait[];
}
