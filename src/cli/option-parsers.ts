import { statSync } from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError } from 'commander';

export type OptionSpec = readonly [flags: string, help: string, check?: readonly string[] | Parser];
type Parser = (value: string, earlier: string[] | undefined) => unknown;

export function repeatable(parse: (value: string) => string | string[]): Parser {
  return (value, earlier = []) => earlier.concat(parse(value));
}

export function matching(pattern: RegExp, complaint: string): (value: string) => string {
  return (value) => checked(value, pattern.test(value), complaint);
}

export function folder(value: string): string {
  return checked(
    path.resolve(value),
    statSync(value, { throwIfNoEntry: false })?.isDirectory(),
    `No such folder: ${value}`,
  );
}

export function file(value: string): string {
  return checked(path.resolve(value), statSync(value, { throwIfNoEntry: false })?.isFile(), 'No such file.');
}

/** A bare name is looked up on PATH. A path must stay right when Codex starts in another folder. */
export function program(value: string): string {
  return checked(path.basename(value) === value ? value : path.resolve(value), value !== '', 'Expected a path.');
}

export function count(value: string): number {
  return checked(Number(value), /^\d{1,9}$/.test(value), 'Expected a whole number.');
}

export function factor(value: string): number {
  const speed = Number(value.replace(/x$/, ''));
  return checked(speed, speed > 0 && Number.isFinite(speed), 'Expected a number above 0.');
}

/** `90`, `90s`, `1.5m` or `2h`, in seconds. Node's timers take no more than 24 days. */
export function duration(value: string): number {
  const [, amount, unit] = /^(\d*\.?\d+)([smh]?)$/.exec(value) ?? [];
  const seconds = Number(amount) * (unit === 'h' ? 3600 : unit === 'm' ? 60 : 1);
  return checked(
    seconds,
    seconds > 0 && seconds <= 24 * 86_400,
    'Expected a time such as 90, 10m or 2h, up to 24 days.',
  );
}

function checked<Value>(value: Value, isValid: boolean | undefined, complaint: string): Value {
  if (!isValid) throw new InvalidArgumentError(complaint);
  return value;
}
