import { type ParserPlugin, parse } from '@babel/parser';
import type { JSXAttribute, JSXElement, Node, TemplateLiteral } from '@babel/types';
import { type Holder, isComputed, type Outline, type Surroundings, type Tag } from './outline.js';
import { blankFor, entriesInCss } from './read-css.js';
import { childrenOf, endOf, isByBreakpoint, keyOf, leavesOf, namesIn, propertiesOf, startOf } from './script-values.js';

const MAKES_STYLES =
  /^(styled|chakra|css|s?[cs]va|style|globalStyle|createGlobalStyle|(make|create|with)(Use)?Styles|stylex)$/;
const MAKES_THEME = /theme|^(createSystem|defineConfig|defineTokens|createVuetify|definePreset)$/i;
const NAMES_THEME = /theme|tokens|palette|colou?rs/i;
const TAKES_STYLES = /^(sx|css|styles|_\w+|\w+Props)$/;

/** The script's tags, strings and styles. One that doesn't parse has none. */
export function readScript(
  text: string,
  file: string,
  at = 0,
  around: Surroundings = { holder: 'object', path: [] },
): Outline {
  const reader = new ScriptReader((node) => text.slice(startOf(node) - at, endOf(node) - at));
  // In a `.ts` file, `<Type>value` is a cast.
  const plugins: ParserPlugin[] = /\.[cm]?ts$/.test(file)
    ? ['typescript', 'decorators']
    : ['typescript', 'decorators', 'jsx'];
  const start = { startIndex: at, startLine: 1, startColumn: at };
  try {
    reader.visit(
      parse(text, { sourceType: 'module', errorRecovery: true, attachComment: false, plugins, ...start }).program,
      around,
    );
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof RangeError)) throw error;
  }
  return reader.outline;
}

class ScriptReader {
  readonly outline: Outline = { tags: [], phrases: [], entries: [] };

  constructor(private readonly sourceOf: (node: Node) => string) {}

  visit(node: Node, around: Surroundings): void {
    if (node.type === 'ImportDeclaration' || /^TS(Type|Interface)/.test(node.type)) return;
    if (node.type === 'JSXElement') this.#element(node);
    else if (node.type === 'StringLiteral') this.#string(node, around);
    else if (node.type === 'TemplateElement')
      this.outline.phrases.push({
        offset: startOf(node),
        text: node.value.raw,
        tag: around.tag,
        isClassAttribute: false,
      });
    else if (node.type === 'ObjectExpression' && !isByBreakpoint(node)) this.#object(node, around);
    else {
      const inner = within(node, around);
      if (node.type === 'TaggedTemplateExpression' && inner.holder === 'styled') this.#css(node.quasi, inner);
      if (node.type === 'VariableDeclarator' && node.id.type === 'Identifier') {
        const holder = inner.holder === 'theme' ? 'theme' : 'constant';
        this.#entries(node.id.name, node.id, node.init, { holder, path: [] }, []);
      }
      for (const child of childrenOf(node)) this.visit(child, inner);
    }
  }

  #element(element: JSXElement): void {
    const { name, attributes: all } = element.openingElement;
    const attributes = all.filter((one) => one.type === 'JSXAttribute');
    const tag: Tag = {
      name: this.sourceOf(name),
      offset: startOf(name),
      attributes: attributes.map((one) => this.sourceOf(one.name)),
      text: firstText(element),
    };
    this.outline.tags.push(tag);
    for (const attribute of attributes) this.#attribute(attribute, tag);
    for (const other of [...all.filter((one) => one.type !== 'JSXAttribute'), ...element.children])
      this.visit(other, { holder: 'object', path: [] });
  }

  #attribute({ name, value }: JSXAttribute, tag: Tag): void {
    const key = this.sourceOf(name);
    const around = { holder: holderOfProp(key), tag, path: [] };
    const isClass = /^class(Name)?$/.test(key);
    if (value?.type !== 'StringLiteral') {
      if (around.holder === 'prop' && !isClass) this.#entries(key, name, value, around, tag.attributes);
      if (value) this.visit(value, around);
      return;
    }
    const [start, end] = [startOf(value), endOf(value)];
    this.#string(value, around, isClass);
    if (around.holder !== 'prop')
      this.outline.entries.push(...entriesInCss(this.sourceOf(value).slice(1, -1), start + 1, around));
    else if (!isClass) {
      const written = { key, offset: start + 1, start, end, value: value.value, siblings: tag.attributes };
      this.outline.entries.push({ ...around, ...written, form: 'attribute' });
    }
  }

  #string(node: Node, { tag }: Surroundings, isClassAttribute = false): void {
    this.outline.phrases.push({
      offset: startOf(node) + 1,
      text: this.sourceOf(node).slice(1, -1),
      tag,
      isClassAttribute,
    });
  }

  #object(object: Node, around: Surroundings): void {
    const properties = propertiesOf(object);
    const keys = properties.map(keyOf);
    for (const property of properties) {
      const key = keyOf(property);
      if (key) this.#entries(key, property.key, property.value, around, keys);
      this.visit(property.key, around);
      this.visit(property.value, { ...around, path: [...around.path, key] });
    }
    for (const other of childrenOf(object)) if (other.type !== 'ObjectProperty') this.visit(other, around);
  }

  #entries(
    key: string,
    name: Node,
    expression: Node | null | undefined,
    around: Surroundings,
    siblings: string[],
  ): void {
    const leaves = leavesOf(expression);
    for (const { node, value } of leaves) {
      const [start, end] = [startOf(node), endOf(node)];
      const offset = leaves.length === 1 ? startOf(name) : start;
      this.outline.entries.push({ ...around, key, offset, start, end, form: 'script', value, siblings });
    }
  }

  /** A literal in one of its expressions, as in `${({ on }) => (on ? 'red' : 'grey')}`, is an entry too. */
  #css(template: TemplateLiteral, around: Surroundings): void {
    const css = template.quasis.map((quasi, index) => {
      const next = template.quasis[index + 1];
      return this.sourceOf(quasi) + (next ? blankFor(startOf(next) - endOf(quasi)) : '');
    });
    for (const entry of entriesInCss(css.join(''), startOf(template) + 1, around)) {
      const literals = template.expressions
        .filter((one) => entry.start <= startOf(one) && endOf(one) <= entry.end)
        .flatMap(leavesOf)
        .map(({ node, value }) => ({
          ...entry,
          offset: startOf(node),
          start: startOf(node),
          end: endOf(node),
          form: 'script' as const,
          value,
        }));
      this.outline.entries.push(entry, ...literals.filter((one) => !isComputed(one)));
    }
  }
}

function holderOfProp(name: string): Holder {
  if (name === 'style' || name === 'theme') return name;
  return TAKES_STYLES.test(name) ? 'sx' : 'prop';
}

/** What the styles inside a call, a tagged template or a declaration are written in. */
function within(node: Node, around: Surroundings): Surroundings {
  if (around.holder === 'theme') return around;
  if (node.type === 'VariableDeclarator')
    return NAMES_THEME.test(namesIn(node.id)[0] ?? '') && !node.init?.type.includes('Function')
      ? { holder: 'theme', path: [] }
      : around;
  const callee =
    node.type === 'CallExpression' ? node.callee : node.type === 'TaggedTemplateExpression' ? node.tag : undefined;
  const [name = '', base] = namesIn(callee);
  if (MAKES_STYLES.test(name))
    return { ...around, holder: 'styled', base: /^(styled|chakra)$/.test(name) ? base : around.base };
  return callee?.type === 'Identifier' && MAKES_THEME.test(name) ? { holder: 'theme', path: [] } : around;
}

/** Empty where an expression comes first. */
function firstText({ children }: JSXElement): string {
  for (const child of children) {
    if (child.type === 'JSXExpressionContainer') return '';
    const text =
      child.type === 'JSXText'
        ? child.value.replace(/\s+/g, ' ').trim()
        : child.type === 'JSXElement'
          ? firstText(child)
          : '';
    if (text) return text;
  }
  return '';
}
