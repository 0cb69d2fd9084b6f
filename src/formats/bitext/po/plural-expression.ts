/** The part of C in which a PO header says which plural form a number takes, as in `n%10==1 ? 0 : 1`. */

export type PluralExpression = (n: number) => number;

type Operation = (left: number, right: number) => number;

/** From the loosest to the tightest. All group to the left. */
const BINARY_OPERATORS: readonly Readonly<Record<string, Operation>>[] = [
  { '||': (a, b) => Number(a !== 0 || b !== 0) },
  { '&&': (a, b) => Number(a !== 0 && b !== 0) },
  { '==': (a, b) => Number(a === b), '!=': (a, b) => Number(a !== b) },
  {
    '<': (a, b) => Number(a < b),
    '>': (a, b) => Number(a > b),
    '<=': (a, b) => Number(a <= b),
    '>=': (a, b) => Number(a >= b),
  },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
];

const TOKEN = /\d+|[=!<>]=|&&|\|\||\S/g;
/** Bounds the depth of recursion. The longest rules in use have about 200. */
const MAX_TOKENS = 1000;

/** Throws a `SyntaxError` if the text is not such an expression. */
export function compilePluralExpression(text: string): PluralExpression {
  const tokens: string[] = text.match(TOKEN) ?? [];
  if (tokens.length > MAX_TOKENS) throw new SyntaxError('it is too long');
  const unexpected = (): SyntaxError =>
    new SyntaxError(tokens.length > 0 ? `"${tokens[0]}" is out of place` : 'it ends too soon');
  const accept = (token: string): boolean => tokens[0] === token && tokens.shift() === token;

  function operand(): PluralExpression {
    if (accept('n')) return (n) => n;
    if (accept('!')) {
      const negated = operand();
      return (n) => Number(negated(n) === 0);
    }
    if (accept('(')) {
      const inner = conditional();
      if (!accept(')')) throw unexpected();
      return inner;
    }
    if (!/^\d/.test(tokens[0] ?? '')) throw unexpected();
    const value = Number(tokens.shift());
    return () => value;
  }

  function binary(level: number): PluralExpression {
    if (level === BINARY_OPERATORS.length) return operand();
    let result = binary(level + 1);
    while (tokens[0] in BINARY_OPERATORS[level]) {
      const operation = BINARY_OPERATORS[level][tokens.shift() as string];
      const [left, right] = [result, binary(level + 1)];
      result = (n) => operation(left(n), right(n));
    }
    return result;
  }

  function conditional(): PluralExpression {
    const condition = binary(0);
    if (!accept('?')) return condition;
    const whenTrue = conditional();
    if (!accept(':')) throw unexpected();
    const whenFalse = conditional();
    return (n) => (condition(n) !== 0 ? whenTrue(n) : whenFalse(n));
  }

  const expression = conditional();
  if (tokens.length > 0) throw unexpected();
  return expression;
}
