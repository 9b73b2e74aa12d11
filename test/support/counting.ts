export function count(text: string, part: string): number {
  return text.split(part).length - 1;
}

export function numbers(from: number, to: number): number[] {
  return Array.from({ length: to - from + 1 }, (_, at) => from + at);
}

/** The number that each match of `pattern` captures. */
export function found(text: string, pattern: RegExp): number[] {
  return Array.from(text.matchAll(pattern), (match) => Number(match[1]));
}
