import type * as Acorn from 'acorn';
import type { AnyNode, CallExpression, Function as FunctionNode, Pattern } from 'acorn';
import { recursive } from 'acorn-walk';
import { load } from '../../markdown/on-demand.js';
import { type Helper, isPrimitive, Scope, UNKNOWN, Unknown, type Value, Values } from './values.js';

/** A call of `tools.NAME(…)` in a script's text. */
export interface ToolCall {
  /** Empty if the name is computed. */
  readonly tool: string;
  /** Its first argument, with `undefined` for each part that the text does not tell. */
  readonly args: unknown;
  /** It is made exactly once, unless the script fails first. */
  readonly isCertain: boolean;
  /** The script can go on if it fails. */
  readonly isGuarded: boolean;
  /** Calls of one stage run side by side. A later stage waits for the earlier ones. */
  readonly stage: number;
}

export interface ScriptReading {
  readonly calls: readonly ToolCall[];
  /** For each text that the script prints, the calls that it comes from. Absent if how many it prints is unknown. */
  readonly prints?: readonly (readonly number[])[];
}

const LONGEST_SCRIPT = 2 ** 20;
const MOST_CALLS = 200;
const UNREAD: ScriptReading = { calls: [{ tool: '', args: undefined, isCertain: false, isGuarded: false, stage: 0 }] };
const TOOLS = new Unknown();
const READS_ONLY = /^(?:JSON\.stringify|Object\.(?:keys|values|entries)|Array\.isArray|console\.\w+|String|store)$/;

let acorn: typeof Acorn | undefined;

/**
 * The tool calls that a script's text makes plain. Nothing is run: constants are followed through variables, the
 * script's own functions and loops over written lists, and all else is unknown.
 */
export function readScript(source: string): ScriptReading {
  if (source.length > LONGEST_SCRIPT) return UNREAD;
  acorn ??= load<typeof Acorn>('acorn');
  try {
    const reader = new ScriptReader();
    const globals = new Scope();
    globals.declare('tools', TOOLS);
    reader.read(acorn.parse(source, { ecmaVersion: 'latest', sourceType: 'module' }), globals);
    return reader;
  } catch {
    return UNREAD;
  }
}

class ScriptReader implements ScriptReading {
  readonly calls: ToolCall[] = [];
  prints: (readonly number[])[] | undefined = [];
  readonly #values = new Values();
  readonly #reading = new Set<FunctionNode>();
  #stage = 0;
  #lastStage = 0;
  #isConditional = false;
  /** A `return`, `break`, `throw` or the like may have been passed. */
  #mayHaveLeft = false;
  #returned: Value;
  /** The stage at which the innermost `try` began: what follows its first wait is skipped if that fails. */
  #tryStage: number | undefined;

  read(node: AnyNode, scope: Scope): Value {
    this.#values.spend(1);
    const read = (child: AnyNode | null | undefined): Value => (child ? this.read(child, scope) : undefined);
    switch (node.type) {
      case 'Literal':
        return node.regex || typeof node.value === 'bigint' ? UNKNOWN : (node.value as Value);
      case 'Identifier':
        return node.name === 'undefined' ? undefined : scope.get(node.name);
      case 'TemplateLiteral':
        return this.#template(node, 'cooked', scope);
      case 'TaggedTemplateExpression': {
        const text = this.#template(node.quasi, 'raw', scope);
        return dottedName(node.tag) === 'String.raw' ? text : this.#values.derived(text);
      }
      case 'BinaryExpression':
        return this.#values.combine(read(node.left), node.operator, read(node.right));
      case 'ArrayExpression':
        return this.#elements(node.elements, scope);
      case 'ObjectExpression':
        return this.#object(node, scope);
      case 'MemberExpression':
        return this.#member(read(node.object), this.#key(node, scope));
      case 'ChainExpression':
      case 'ExpressionStatement':
        return read(node.expression);
      case 'AwaitExpression': {
        const value = read(node.argument);
        this.#stage = ++this.#lastStage;
        return value;
      }
      case 'ArrowFunctionExpression':
      case 'FunctionExpression':
        return this.#helper(node, scope);
      case 'CallExpression':
        return this.#call(node, scope);
      case 'AssignmentExpression':
        return this.#assign(
          node.left,
          node.operator === '=' ? read(node.right) : this.#values.derived(read(node.right)),
          scope,
        );
      case 'UpdateExpression': {
        const before = read(node.argument);
        const after = typeof before === 'number' ? this.#values.combine(before, node.operator.charAt(0), 1) : UNKNOWN;
        this.#assign(node.argument, after, scope);
        return node.prefix ? after : before;
      }
      case 'LogicalExpression':
        return this.#values.derived([read(node.left), this.#perhaps(() => read(node.right))]);
      case 'ConditionalExpression':
      case 'IfStatement':
        read(node.test);
        return this.#values.derived(this.#perhaps(() => [read(node.consequent), read(node.alternate)]));
      default:
        this.#statement(node, scope);
        return UNKNOWN;
    }
  }

  get #isCertain(): boolean {
    return !this.#isConditional && !this.#mayHaveLeft && (this.#tryStage ?? this.#stage) === this.#stage;
  }

  #statement(node: AnyNode, scope: Scope): void {
    switch (node.type) {
      case 'Program':
      case 'BlockStatement': {
        const inner = new Scope(scope);
        for (const each of node.body)
          if (each.type === 'FunctionDeclaration') inner.declare(each.id.name, this.#helper(each, inner));
        for (const each of node.body) if (each.type !== 'FunctionDeclaration') this.read(each, inner);
        break;
      }
      case 'VariableDeclaration':
        for (const { id, init } of node.declarations) this.#declare(id, init ? this.read(init, scope) : UNKNOWN, scope);
        break;
      case 'ForOfStatement':
        this.#each(this.read(node.right, scope), (value) => {
          const inner = new Scope(scope);
          const target = node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left;
          this.#declare(target, value, inner);
          return this.read(node.body, inner);
        });
        break;
      case 'ForStatement':
        this.#countedLoop(node, new Scope(scope));
        break;
      case 'TryStatement': {
        const outer = this.#tryStage;
        if (node.handler) this.#tryStage ??= this.#stage;
        this.read(node.block, scope);
        this.#tryStage = outer;
        this.#perhaps(() => node.handler && this.read(node.handler.body, scope));
        if (node.finalizer) this.read(node.finalizer, scope);
        break;
      }
      case 'ReturnStatement': {
        const value = node.argument ? this.read(node.argument, scope) : undefined;
        this.#returned = this.#isCertain ? value : this.#values.derived([this.#returned, value]);
        this.#mayHaveLeft = true;
        break;
      }
      default:
        this.#perhaps(() => this.#readParts(node, scope));
        this.#mayHaveLeft ||= /^(?:Break|Continue|Throw)Statement$/.test(node.type);
    }
  }

  /** Follows a loop for as long as its test is known. */
  #countedLoop({ init, test, update, body }: Extract<AnyNode, { type: 'ForStatement' }>, scope: Scope): void {
    const once = (): void => {
      for (const part of update ? [body, update] : [body]) this.read(part, scope);
    };
    if (init) this.read(init, scope);
    const goesOn = (): Value => (test && this.#isCertain ? this.read(test, scope) : UNKNOWN);
    let verdict = goesOn();
    for (; verdict === true; verdict = goesOn()) once();
    if (verdict !== false) this.#perhaps(once);
  }

  #member(owner: Value, key: Value): Value {
    return owner === TOOLS ? (args) => this.#callTool(key, args) : this.#values.member(owner, key);
  }

  /** Any other construct: its parts may run, any number of times. */
  #readParts(node: AnyNode, scope: Scope): void {
    const visit = (child: AnyNode): Value => this.read(child, scope);
    recursive(node, undefined, { Statement: visit, Expression: visit } as object);
  }

  #perhaps<Result>(read: () => Result): Result {
    const outer = this.#isConditional;
    this.#isConditional = true;
    const result = read();
    this.#isConditional = outer;
    return result;
  }

  #each(list: Value, visit: (value: Value, index: Value) => Value): Value {
    const known = this.#values.list(list)?.map(visit);
    return known ?? this.#values.derived(this.#perhaps(() => visit(this.#values.derived(list), UNKNOWN)));
  }

  #template(node: Extract<AnyNode, { type: 'TemplateLiteral' }>, form: 'raw' | 'cooked', scope: Scope): Value {
    const parts = node.quasis.flatMap(({ value }, index): Value[] => {
      const next = node.expressions[index];
      return next ? [value[form], this.read(next, scope)] : [value[form]];
    });
    return this.#values.join(parts);
  }

  #elements(nodes: readonly (AnyNode | null)[], scope: Scope): Value {
    const groups = nodes.map((node) =>
      node?.type === 'SpreadElement' ? this.read(node.argument, scope) : [node ? this.read(node, scope) : undefined],
    );
    const lists = groups.map((group) => this.#values.list(group));
    return lists.every((list) => list !== undefined) ? ([] as Value[]).concat(...lists) : this.#values.derived(groups);
  }

  #object(node: Extract<AnyNode, { type: 'ObjectExpression' }>, scope: Scope): Value {
    const fields = new Map<string, Value>();
    let isKnown = true;
    for (const property of node.properties) {
      const isSpread = property.type === 'SpreadElement';
      const value = this.read(isSpread ? property.argument : property.value, scope);
      const key = isSpread ? UNKNOWN : this.#key({ computed: property.computed, property: property.key }, scope);
      const added = isPrimitive(key) ? new Map([[String(key), value]]) : isSpread && this.#values.fields(value);
      isKnown &&= Boolean(added) || value === undefined;
      for (const [name, each] of added || [[`...${property.start}`, value] as const]) fields.set(name, each);
    }
    return isKnown ? fields : this.#values.derived(fields);
  }

  #key({ computed, property }: { computed: boolean; property: AnyNode }, scope: Scope): Value {
    return !computed && property.type === 'Identifier' ? property.name : this.read(property, scope);
  }

  #declare(pattern: Pattern | null | undefined, value: Value, scope: Scope): void {
    const part = (key: Value): Value => this.#member(value, key);
    if (pattern?.type === 'Identifier') scope.declare(pattern.name, value);
    if (pattern?.type === 'RestElement') this.#declare(pattern.argument, UNKNOWN, scope);
    if (pattern?.type === 'AssignmentPattern')
      this.#declare(pattern.left, value === undefined ? this.read(pattern.right, scope) : value, scope);
    if (pattern?.type === 'ArrayPattern')
      for (const [index, element] of pattern.elements.entries()) this.#declare(element, part(index), scope);
    for (const each of pattern?.type === 'ObjectPattern' ? pattern.properties : []) {
      if (each.type === 'RestElement') this.#declare(each, UNKNOWN, scope);
      else this.#declare(each.value, part(this.#key({ computed: each.computed, property: each.key }, scope)), scope);
    }
  }

  #assign(target: AnyNode, value: Value, scope: Scope): Value {
    if (target.type === 'MemberExpression') this.#values.forget(this.read(target.object, scope));
    else if (target.type !== 'Identifier') this.#declare(target as Pattern, UNKNOWN, scope);
    else scope.assign(target.name, this.#isCertain ? value : this.#values.derived([scope.get(target.name), value]));
    return value;
  }

  #helper(node: FunctionNode, outer: Scope): Helper {
    return (args) => {
      if (this.#reading.has(node)) return UNKNOWN;
      this.#reading.add(node);
      const scope = new Scope(outer);
      const before = [this.#stage, this.#mayHaveLeft, this.#returned] as const;
      this.#returned = undefined;
      for (const [index, parameter] of node.params.entries()) this.#declare(parameter, args[index], scope);
      const body = this.read(node.body, scope);
      const result = node.expression ? body : this.#returned;
      // What a function waits for holds up its caller only once that awaits it.
      [this.#stage, this.#mayHaveLeft, this.#returned] = before;
      this.#reading.delete(node);
      return result;
    };
  }

  #call({ callee, arguments: nodes }: CallExpression, scope: Scope): Value {
    const name = dottedName(callee);
    const isMethod = callee.type === 'MemberExpression';
    const target = this.read(isMethod ? callee.object : callee, scope);
    const elements = this.#elements(nodes, scope);
    const args = this.#values.list(elements) ?? [elements];
    const [first] = args;
    if (!isMethod && typeof target === 'function') return target(args);
    if (name === 'text') return this.#print(first);
    this.#mayHaveLeft ||= name === 'exit';
    if (name === 'Promise.all') return first;
    if (name === 'Promise.allSettled') {
      this.#guard(first);
      return this.#each(first, (value) => this.#values.derived(value));
    }
    const fields = name.startsWith('Object.') ? this.#values.fields(first) : undefined;
    if (fields && name === 'Object.entries') return [...fields];
    if (fields && name === 'Object.values') return [...fields.values()];
    if (name === 'JSON.stringify' && typeof first === 'string') return this.#values.join([JSON.stringify(first)]);
    if (READS_ONLY.test(name)) return this.#values.derived(args);
    return this.#callMethod(target, isMethod ? this.#key(callee, scope) : undefined, args);
  }

  #callMethod(target: Value, method: Value, args: Value[]): Value {
    const [first] = args;
    const list = this.#values.list(target);
    const own = this.#member(target, method);
    if (typeof own === 'function') return own(args);
    if ((method === 'map' || method === 'forEach') && typeof first === 'function')
      return this.#each(target, (value, index) => first([value, index]));
    if (list && method === 'join' && isPrimitive(first)) return this.#values.join(list, String(first ?? ','));
    if (list && method === 'entries') return list.map((value, index) => [index, value]);
    if (list && method === 'push' && this.#isCertain) return list.push(...args);
    if (typeof target === 'string' && method === 'trim') return target.trim();
    if (method === 'catch') this.#guard(target);
    const origin = this.#values.derived(target);
    const results = args.map((arg) => (typeof arg === 'function' ? this.#perhaps(() => arg([origin, UNKNOWN])) : arg));
    for (const value of [target, ...args]) this.#values.forget(value);
    return this.#values.derived([origin, results]);
  }

  #callTool(name: Value, [first]: readonly Value[]): Value {
    if (this.calls.length === MOST_CALLS) throw new RangeError('The script makes too many calls to follow');
    const index = this.calls.length;
    this.calls.push({
      tool: typeof name === 'string' ? name : '',
      args: this.#values.plain(first),
      isCertain: this.#isCertain,
      isGuarded: this.#tryStage !== undefined,
      stage: this.#stage,
    });
    return new Unknown([index]);
  }

  #guard(value: Value): void {
    for (const index of this.#values.derived(value).from) {
      const call = this.calls[index];
      if (call) this.calls[index] = { ...call, isGuarded: true };
    }
  }

  #print(value: Value): Value {
    if (this.#isCertain) this.prints?.push(this.#values.derived(value).from);
    else this.prints = undefined;
    return undefined;
  }
}

/** `Promise.all` for that expression. Empty for anything but a name, or a field of one. */
function dottedName(node: AnyNode): string {
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed || node.object.type !== 'Identifier') return '';
  return `${node.object.name}.${dottedName(node.property)}`;
}
