export { cssOfNumber } from './style-keys.js';

/** The key and the literal value of one entry of a style object, such as `fontSize: 18` or `'--gap': '4px'`. */
export const STYLE_ENTRY = /(["']?)([\w-]+)\1(\s*:\s*)(?:(["'`])((?:(?!\4)[^\\\n$])*)\4|(-?[\d.]+))(?=\s*[,}])/y;
