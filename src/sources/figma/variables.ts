import type {
  GetLocalVariablesResponse,
  LocalVariable,
  RGBA,
  VariableScope,
  VariableValue,
} from '@figma/rest-api-spec';
import { formatPixels } from '../../values/length.js';
import type { Draft } from '../draft/draft.js';
import { freeName } from '../draft/names.js';
import { cssColor, tokenName } from './layers.js';

type Meta = GetLocalVariablesResponse['meta'];
export type Variables = Required<Pick<Draft, 'colors' | 'darkColors' | 'spacing' | 'rounded'>>;

const MODES = { light: /light|day/i, dark: /dark|night/i };
/** Figma allows no cycle of aliases, but this limit would end one. */
const LONGEST_CHAIN = 20;

export function readVariables(meta: Meta | undefined): Variables {
  const found: Variables = { colors: {}, darkColors: {}, spacing: {}, rounded: {} };
  for (const variable of Object.values(meta?.variables ?? {})) {
    if (!meta || variable.hiddenFromPublishing || variable.deletedButReferenced) continue;
    const [light, dark] = [MODES.light, MODES.dark].map((mode) =>
      resolve({ type: 'VARIABLE_ALIAS', id: variable.id }, mode, meta),
    );
    if (typeof light === 'number') {
      const group = groupOf(variable);
      if (group && light > 0) found[group][freeName(found[group], tokenName(variable.name))] = formatPixels(light);
    } else if (light) {
      // `dark` is the key of the dark theme.
      const name = freeName({ ...found.colors, dark: '' }, tokenName(variable.name));
      found.colors[name] = cssColor(light);
      if (typeof dark === 'object' && cssColor(dark) !== cssColor(light)) found.darkColors[name] = cssColor(dark);
    }
  }
  return found;
}

/** A number says what it is for by its scope or, with every scope, by its name. */
function groupOf({ scopes, name }: LocalVariable): 'spacing' | 'rounded' | undefined {
  const isFor = (scope: VariableScope, words: RegExp): boolean =>
    scopes.includes(scope) || (scopes.includes('ALL_SCOPES') && words.test(name));
  if (isFor('CORNER_RADIUS', /radi(us|i)|corner|round/i)) return 'rounded';
  return isFor('GAP', /(?<!(letter|paragraph).?)spac(e|ing)|gap|padding|margin/i) ? 'spacing' : undefined;
}

function resolve(value: VariableValue | undefined, mode: RegExp, meta: Meta, depth = 0): RGBA | number | undefined {
  if (typeof value === 'number') return value;
  if (typeof value !== 'object' || value === null || depth > LONGEST_CHAIN) return undefined;
  if ('r' in value) return { a: 1, ...value };
  if ('color' in value) {
    const [color, opacity] = [value.color, value.opacity].map((part) => resolve(part, mode, meta, depth + 1));
    if (typeof color !== 'object' || typeof opacity !== 'number') return undefined;
    // The API's description gives this number no unit, and the editor shows a percentage.
    return { ...color, a: opacity > 1 ? opacity / 100 : opacity };
  }
  const variable = meta.variables[value.id];
  const collection = meta.variableCollections[variable?.variableCollectionId ?? ''];
  const modeId = collection?.modes.find(({ name }) => mode.test(name))?.modeId ?? collection?.defaultModeId;
  return resolve(variable?.valuesByMode[modeId ?? ''], mode, meta, depth + 1);
}
