/** The part of the DevTools protocol's answer to `CSS.getMatchedStylesForNode` that is used here. */
export interface MatchedStyles extends MatchedLevel {
  attributesStyle?: Block;
  pseudoElements?: { pseudoType: string; matches: RuleMatch[] }[];
  /** From the parent up to the root. */
  inherited?: MatchedLevel[];
}

export interface MatchedLevel {
  inlineStyle?: Block;
  /** In the order of the cascade, weakest first. */
  matchedCSSRules?: RuleMatch[];
}

export interface RuleMatch {
  /** Indexes into the list of selectors. */
  matchingSelectors?: number[];
  rule: {
    origin: string;
    selectorList: { text: string; selectors: { range?: Range }[] };
    nestingSelectors?: string[];
    media?: { text: string }[];
    layers?: { text: string }[];
    style: Block;
  };
}

export interface Block {
  styleSheetId?: string;
  cssProperties: Property[];
}

interface Property {
  name: string;
  value: string;
  important?: boolean;
  disabled?: boolean;
  parsedOk?: boolean;
  range?: Range;
}

interface Range {
  startLine: number;
  startColumn: number;
}
