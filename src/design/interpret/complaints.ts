import { isData, type Warning } from '../statement.js';
import { subjectOf } from '../words/names.js';
import type { Context } from './context.js';
import type { Literal } from './literals.js';
import type { Resolved } from './references.js';

const TOKEN_TYPE = /^(color|dimension|duration|fontWeight|shadow|cubicBezier)$/;
const PROPERTY_CUE = /^(fontSize|family|weight|lineHeight|tracking|background|radius|padding)$/;

/** A warning for a statement that should have given a value, and gave none or a malformed one. */
export function complaintAbout(
  statement: Resolved,
  context: Context,
  literals: Literal[],
  isRead: boolean,
): Warning | undefined {
  const { text, label, origin, source, unresolved } = statement;
  const invalid = literals.find(({ kind, value }) => kind === 'invalid' && (context.isColor || !value.startsWith('#')));
  if (invalid && origin !== 'prose') {
    const fault = invalid.value.includes('(from ')
      ? "can't be worked out. Write the colour itself"
      : 'is not a valid value';
    return { message: `"${invalid.value}" ${fault}.`, source };
  }

  const isOtherValue = (literals.length > 0 && !context.isColor) || /^(none|auto|inherit|currentcolor)$/i.test(text);
  if (isRead || unresolved || isOtherValue || !promisesValue(statement, context)) return undefined;
  return {
    message: text ? `The value of "${label}" can't be read: ${text.slice(0, 80)}` : `"${label}" has no value.`,
    source,
  };
}

function promisesValue(statement: Resolved, { own, outer }: Context): boolean {
  const { path, label, origin, column = '' } = statement;
  if (!isData(statement) || origin === 'code') return false;
  const isToken = /^(colors|rounded|spacing)$/i.test(path[0] ?? '') || /^--(color|radius|spacing)-/.test(label);
  const isProperty = outer.length > 0 && !subjectOf(label) && own.some((cue) => PROPERTY_CUE.test(cue));
  return isToken || isProperty || statement.declared !== undefined || TOKEN_TYPE.test(column);
}
