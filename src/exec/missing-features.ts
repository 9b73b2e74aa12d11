import { codexOutput } from '../processes/codex-process.js';

/** What `ask` needs of Codex that its help does not offer. Empty if it gives no help at all. */
export async function missingFeatures(program: string): Promise<string[]> {
  const [main, exec] = await Promise.all([codexOutput(program, ['--help']), codexOutput(program, ['exec', '--help'])]);
  if (main + exec === '') return [];
  const words = new Set(`${main} ${exec}`.split(/[^\w-]+/));
  return ['exec', '--sandbox', '--ask-for-approval', '--json', '-c'].filter((feature) => !words.has(feature));
}
