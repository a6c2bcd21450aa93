import { computed } from '@preact/signals';
import type { Gap } from '../../model/result.js';
import { check } from './store.js';
import { isAstray } from './whereabouts.js';

/** The result, unless it is of another page than this tab shows. */
export const result = computed(() => (isAstray.value ? undefined : check.value.result));
export const gaps = computed((): Gap[] => result.value?.gaps.filter(({ accepted }) => !accepted) ?? []);
/** Those that the baseline accepts. */
export const knownGaps = computed((): Gap[] => result.value?.gaps.filter(({ accepted }) => accepted) ?? []);
