import type * as Syntax from '@babel/types';
import { InputError } from '../../../model/errors.js';
import type { Location } from '../../../model/location.js';
import type { DesignFile } from '../../file.js';
import { at, isGroup, keysOf, placeOf, put, SPREAD, Unknown, type Values } from '../values.js';

/** The variables in reach. Each is worked out when it is first asked for. */
export type Scope = Map<string, () => unknown>;

/** A function of the script. It is never called, but its body can be worked out like any other expression. */
export class Formula extends Unknown {
  constructor(
    { code, source }: Unknown,
    readonly parameters: string[],
    readonly apply: (values: unknown[]) => unknown,
  ) {
    super(code, source);
  }
}

const MOST_STEPS = 500_000;
const DEEPEST = 200;
const LONGEST_TEXT = 10_000;
const OPERATORS: Record<string, (left: number, right: number) => unknown> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '**': (left, right) => left ** right,
  '===': (left, right) => left === right,
  '==': (left, right) => left === right,
  '!==': (left, right) => left !== right,
  '!=': (left, right) => left !== right,
};

/** Works out the expressions of one script from their syntax. What depends on anything else is an `Unknown`. */
export class Evaluator {
  private steps = 0;
  private depth = 0;

  constructor(private readonly file: DesignFile) {}

  placeOf(node: Syntax.Node): Location {
    return { file: this.file.name, line: node.loc?.start.line ?? 1 };
  }

  unknown(node: Syntax.Node): Unknown {
    const code = this.file.text.slice(node.start ?? 0, Math.min(node.end ?? 0, (node.start ?? 0) + 200));
    return new Unknown(code.replace(/\s+/g, ' ').replace(/(?<=^.{60}).+/, '…'), this.placeOf(node));
  }

  evaluate(node: Syntax.Node | null | undefined, scope: Scope): unknown {
    if (!node) return undefined;
    if (++this.steps > MOST_STEPS) throw new InputError(`${this.file.name} takes too many steps to work out.`);
    if (this.depth >= DEEPEST) return this.unknown(node);
    this.depth++;
    const value = this.valueOf(node, scope);
    this.depth--;
    return typeof value === 'string' && value.length > LONGEST_TEXT ? this.unknown(node) : value;
  }

  /** Adds the variables or the function that a statement declares, and returns their names. */
  declare(node: Syntax.Node, scope: Scope): string[] {
    if (node.type === 'FunctionDeclaration' && node.id)
      return this.bind(node.id, () => this.formula(node, scope), scope);
    if (node.type !== 'VariableDeclaration') return [];
    return node.declarations.flatMap(({ id, init }) => this.bind(id, () => this.evaluate(init, scope), scope));
  }

  bind(pattern: Syntax.Node, compute: () => unknown, scope: Scope): string[] {
    let known: { value: unknown } | undefined;
    const get = (): unknown => {
      if (known) return known.value;
      // A variable that needs its own value finds this one.
      known = { value: this.unknown(pattern) };
      known.value = compute();
      return known.value;
    };
    switch (pattern.type) {
      case 'Identifier':
        scope.set(pattern.name, get);
        return [pattern.name];
      case 'AssignmentPattern':
        return this.bind(pattern.left, () => get() ?? this.evaluate(pattern.right, scope), scope);
      case 'ObjectPattern':
        return pattern.properties.flatMap((one) =>
          one.type === 'ObjectProperty'
            ? this.bind(one.value, () => this.member(get(), this.keyOf(one.key, one.computed, scope), one), scope)
            : [],
        );
      default:
        return [];
    }
  }

  keyOf(key: Syntax.Node, isComputed: boolean | undefined, scope: Scope): string | undefined {
    const value = !isComputed && key.type === 'Identifier' ? key.name : this.evaluate(key, scope);
    return isPrimitive(value) ? String(value) : undefined;
  }

  private valueOf(node: Syntax.Node, scope: Scope): unknown {
    const of = (inner: Syntax.Node): unknown => this.evaluate(inner, scope);
    const from = <Part>(parts: unknown[], combine: (...known: Part[]) => unknown): unknown =>
      parts.every(isPrimitive) ? combine(...(parts as Part[])) : this.unknown(node);
    switch (node.type) {
      case 'StringLiteral':
      case 'NumericLiteral':
      case 'BooleanLiteral':
        return node.value;
      case 'NullLiteral':
        return null;
      case 'TSAsExpression':
      case 'TSSatisfiesExpression':
      case 'TSNonNullExpression':
      case 'TSTypeAssertion':
        return of(node.expression);
      case 'Identifier':
        return scope.has(node.name) || node.name === 'undefined' ? scope.get(node.name)?.() : this.unknown(node);
      case 'TemplateLiteral':
        return from(node.expressions.map(of), (...parts) =>
          node.quasis.map(({ value }, index) => `${value.cooked}${parts[index] ?? ''}`).join(''),
        );
      case 'UnaryExpression':
        return from<number>([of(node.argument)], (value) =>
          node.operator === '-' ? -value : node.operator === '!' ? !value : this.unknown(node),
        );
      case 'BinaryExpression':
        return from([of(node.left), of(node.right)], OPERATORS[node.operator] ?? (() => this.unknown(node)));
      case 'LogicalExpression': {
        const left = of(node.left);
        if (left instanceof Unknown) return this.unknown(node);
        return { '??': left == null, '||': !left, '&&': left }[node.operator] ? of(node.right) : left;
      }
      case 'ConditionalExpression': {
        const test = of(node.test);
        return test instanceof Unknown ? this.unknown(node) : of(test ? node.consequent : node.alternate);
      }
      case 'ObjectExpression':
        return this.object(node, scope);
      case 'ArrayExpression':
        return this.list(node.elements, scope);
      case 'MemberExpression':
      case 'OptionalMemberExpression':
        return this.member(of(node.object), this.keyOf(node.property, node.computed, scope), node);
      case 'CallExpression':
        return this.call(node, scope);
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
      case 'FunctionDeclaration':
        return this.formula(node, scope);
      default:
        return this.unknown(node);
    }
  }

  private member(owner: unknown, key: string | undefined, node: Syntax.Node): unknown {
    if (key === 'join' && Array.isArray(owner) && owner.every(isPrimitive)) return (glue?: string) => owner.join(glue);
    const value = key !== undefined && isGroup(owner) ? at(owner, key) : undefined;
    return value === undefined ? this.unknown(node) : value;
  }

  private object({ properties }: Syntax.ObjectExpression, scope: Scope): Values {
    const object: Values = {};
    for (const property of properties) {
      const place = this.placeOf(property);
      if (property.type === 'SpreadElement') {
        const spread = this.evaluate(property.argument, scope);
        if (spread instanceof Unknown) put(object, SPREAD + spread.code, this.unknown(property), place);
        for (const key of keysOf(spread)) put(object, key, at(spread, key), placeOf(spread, [key]) ?? place);
        continue;
      }
      const key = this.keyOf(property.key, property.computed, scope);
      const value =
        property.type === 'ObjectMethod' ? this.formula(property, scope) : this.evaluate(property.value, scope);
      if (key === undefined) put(object, SPREAD + property.start, this.unknown(property.key), place);
      else put(object, key, value, place);
    }
    return object;
  }

  private list(items: (Syntax.Node | null)[], scope: Scope): unknown[] {
    const list: unknown[] = [];
    for (const item of items.filter((one) => one !== null)) {
      const isSpread = item.type === 'SpreadElement';
      const value = this.evaluate(isSpread ? item.argument : item, scope);
      const values = isSpread && Array.isArray(value) ? value : [isSpread ? this.unknown(item) : value];
      this.steps += values.length;
      for (const one of values) put(list, String(list.length), one, this.placeOf(item));
    }
    return list;
  }

  /** A real function is one of ours, or a helper of a theme's library. Nothing else reaches a scope. */
  private call(node: Syntax.CallExpression, scope: Scope): unknown {
    const callee = this.evaluate(node.callee, scope);
    if (!(callee instanceof Formula) && typeof callee !== 'function') return this.unknown(node);
    const values = this.list(node.arguments, scope);
    const result: unknown = callee instanceof Formula ? callee.apply(values) : callee(...values);
    return result === undefined || (result instanceof Unknown && !(result instanceof Formula))
      ? this.unknown(node)
      : result;
  }

  private formula(node: Syntax.Function, outer: Scope): Formula {
    const names = node.params.map((parameter) => this.bind(parameter, () => undefined, new Map()).join());
    return new Formula(this.unknown(node), names, (values) => {
      const scope = new Map(outer);
      for (const [index, parameter] of node.params.entries()) this.bind(parameter, () => values[index], scope);
      if (node.body.type !== 'BlockStatement') return this.evaluate(node.body, scope);
      for (const statement of node.body.body) {
        if (statement.type === 'ReturnStatement') return this.evaluate(statement.argument, scope);
        if (this.declare(statement, scope).length === 0) break;
      }
      return undefined;
    });
  }
}

export function isPrimitive(value: unknown): value is string | number | boolean {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}
