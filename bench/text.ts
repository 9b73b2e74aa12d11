export const LOG_WORDS = [
  'compiling',
  'src/cell.ts',
  'warning:',
  'unused',
  '"width"',
  'in',
  '0.42s',
  'linking',
  'ok',
  '(12/80)',
];
const PROSE_WORDS = ['cell', 'render', '**stream**', '`width`', 'the', 'history', 'of', 'terminal', '日本語', 'and'];

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** A source of words that is the same on every run. `BENCH_SEED` gives another. */
export function createWords(words = PROSE_WORDS): (count: number) => string {
  let state = Number(process.env.BENCH_SEED ?? 1);
  function nextWord(): string | undefined {
    state = (state * 48271) % 2147483647;
    return words[state % words.length];
  }
  return (count) => times(count, nextWord).join(' ');
}

/** Paragraphs, lists and code, at about 370 bytes a block. */
export function markdown(blocks: number): string {
  const words = createWords();
  return times(blocks, (block) => {
    if (block % 3 === 0) return `## Part ${block}\n\n${words(60)}`;
    if (block % 3 === 1) return times(4, () => `- ${words(12)}`).join('\n');
    const code = times(8, (line) => `export const value${block}_${line} = compute(${line}, "a"); // note`);
    return `\`\`\`ts\n${code.join('\n')}\n\`\`\``;
  }).join('\n\n');
}

export function markdownTable(rows: number): string {
  const words = createWords();
  const body = times(rows, (row) => `| ${row} | ${words(2)} | ${words(8)} |`);
  return ['| Row | Name | Note |', '| ---: | --- | --- |', ...body].join('\n');
}

export function addedFile(lines: number): string {
  const words = createWords();
  return `*** Add File: src/large.ts\n${times(lines, (line) => `+export const value${line} = "${words(4)}";`).join('\n')}`;
}
