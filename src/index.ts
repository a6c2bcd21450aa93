export type { Design, Token } from './model/design.js';
export type { Location } from './model/location.js';
export type { MatchOptions } from './model/options.js';
export type { Criterion, DesignResult, Gap } from './model/result.js';
