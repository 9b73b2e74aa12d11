import { messageOf } from '../errors.js';
import { codexOutput } from '../processes/codex-process.js';
import { sanitize } from '../text/sanitize.js';
import { VERSION } from '../version.js';
import { codexFlags, type Options } from './options.js';

export async function printVersions(options: Options): Promise<number> {
  const { codex } = codexFlags(options);
  const found = await codexOutput(codex, ['--version']).catch(messageOf);
  process.stdout.write(`codex-ink ${VERSION}\n${sanitize(found || `${codex} gave no version`)}\n`);
  return 0;
}
