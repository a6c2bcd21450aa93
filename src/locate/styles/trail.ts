import type { Blame } from '../../criteria/finding.js';
import { withNote } from '../../model/action.js';
import { locationIn } from '../lines.js';
import { type Place, type Trail, undecided } from '../place.js';
import { holds } from '../variables.js';
import { writingOfClass, writingOfValue } from '../writing.js';
import { appliedClass } from './origins.js';
import { type Binding, SASS_VARIABLE, type Sass, withoutFlags } from './sass.js';
import { isAtRule, slotOf } from './style-file.js';
import type { Written } from './written.js';

const LONGEST_CHAIN = 8;

/** Leads on from the place where a declaration is written, through mixins' arguments, to its Sass variable. */
export function trailFrom(candidates: Written[], blame: Blame, sass: Sass): Trail | undefined {
  const trails = candidates.map((written) => follow(written, blame, sass));
  const [first] = trails;
  const uses = [...new Map(trails.map(({ use }) => [JSON.stringify(use.source), use.source])).values()];
  if (uses.length < 2) return first;
  // Whichever of them it is, they may all take the value from one variable.
  const isShared = trails.every((one) => JSON.stringify(one.definition) === JSON.stringify(first?.definition));
  const use = { ...undecided(uses.flatMap((one) => one ?? [])), writing: first?.use.writing };
  return { use, definition: isShared ? first?.definition : undefined };
}

function follow(written: Written, blame: Blame, sass: Sass): Trail & { use: Place } {
  const { node, source, calls } = written;
  if (node.type === 'atrule') {
    const applied = appliedClass(node, blame.property);
    if (!applied) return { use: {} };
    return {
      use: {
        source: locationIn(source, applied.offset),
        ...withNote({ kind: 'change-class', name: applied.name }),
        writing: writingOfClass(applied.name, blame),
      },
    };
  }

  let use: Binding = { ...slotOf(source, node), calls };
  let last = use;
  for (let step = 0; step < LONGEST_CHAIN; step++) {
    const holder = holderIn(last, blame, sass);
    if (!holder) break;
    if (isAtRule(holder.node, /^include$/)) use = holder;
    last = holder;
  }
  const note = use.node.type === 'atrule' ? `the argument ${use.name}` : undefined;
  return {
    use: { source: locationIn(use.source, use.offset), note, writing: writingOfValue(use.value, blame) },
    definition: last === use ? undefined : { name: last.name, place: { source: locationIn(last.source, last.offset) } },
  };
}

function holderIn(binding: Binding, blame: Blame, sass: Sass): Binding | undefined {
  const names = [...new Set(binding.value.match(SASS_VARIABLE))];
  const [only, other] = names
    .flatMap((name) => sass.definitionOf(name, binding) ?? [])
    .filter((definition) => {
      const value = sass.resolve(withoutFlags(definition.value), definition);
      // A map holds many values, of which Sass picks one.
      if (/^\(.*:/s.test(value)) return false;
      return withoutFlags(binding.value).replace(/^#\{|\}$/g, '') === names[0] || holds(value, blame, binding.value);
    });
  return other ? undefined : only;
}
