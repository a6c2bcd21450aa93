import { z } from 'zod';
import type { ComponentKind, TokenGroup } from './design.js';
import { CRITERIA, type Criterion, SEVERITIES, type Severity } from './result.js';
import type { Longhand } from './style.js';

/** A team's own rule. Its gaps can fail a page through their severity, and they leave the score alone. */
export interface Plugin {
  /** In kebab case. It starts the id of each gap, and `rules` and `waivers` refer to it. */
  id: string;
  /** Defaults to `major`. */
  severity?: Severity;
  /** Where reports list its gaps. Defaults to `components`. */
  criterion?: Criterion;
  /** Called once for each width. Return a list, or write it as a generator. */
  check(page: PluginPage, design: PluginDesign): Iterable<PluginGap>;
}

/** The page at one width. */
export interface PluginPage {
  readonly width: number;
  /** The element that is judged: `html`, or that of the Locator. */
  readonly root: PluginElement;
  /** The root and all that shows in it, in document order. */
  readonly elements: readonly PluginElement[];
}

export interface PluginElement {
  /** In lower case. */
  readonly tag: string;
  /** Its `role` attribute. */
  readonly role?: string;
  /** What it is by its markup and shape, whatever the design says. */
  readonly kind?: ComponentKind;
  /** The design's component that it was recognised as, or its `data-design`. */
  readonly component?: string;
  readonly isDisabled: boolean;
  /** The length of the text that shows in it. */
  readonly textLength: number;
  /** In pixels from the top left corner of the document. */
  readonly box: { readonly x: number; readonly y: number; readonly width: number; readonly height: number };
  /** Computed values, at rest. */
  readonly style: Readonly<Record<Longhand, string>>;
  readonly parent?: PluginElement;
  readonly children: readonly PluginElement[];
}

/** The design, in the theme that the page shows. */
export interface PluginDesign {
  readonly name: string;
  readonly tokens: readonly { readonly name: string; readonly group: TokenGroup; readonly value: string }[];
  readonly components: readonly { readonly name: string; readonly kind: ComponentKind }[];
  /** Whether a computed value is that of the token, however the design writes a colour or a length. */
  isToken(value: string, name: string): boolean;
}

/** One element at fault. Those with the same tag, `property` and `current` make one gap. */
interface PluginGap {
  element: PluginElement;
  /** What is wrong. It is part of the gap's id, so keep counts and measurements out of it. */
  current: string;
  /** What would be right. */
  target: string;
  /** The property whose declaration is the gap's source line. */
  property?: Longhand;
  /** The value of `property` that closes the gap, which the `tokens` implementer can write. */
  fix?: string;
}

const NOT_A_PLUGIN = 'expected a rule with an id and a check function';

const shape = z.strictObject(
  {
    id: z.string(NOT_A_PLUGIN).regex(/^[a-z][a-z\d]*(-[a-z\d]+)*$/, 'expected an id in kebab case, such as "one-h1"'),
    severity: z.enum(SEVERITIES).optional(),
    criterion: z.enum(CRITERIA).optional(),
    check: z.custom<Plugin['check']>((value) => typeof value === 'function', 'expected a function'),
  },
  NOT_A_PLUGIN,
);

export const pluginsSchema: z.ZodType<Plugin[]> = z
  .array(shape)
  .refine((plugins) => new Set(plugins.map(({ id }) => id)).size === plugins.length, 'two of them have the same id');
