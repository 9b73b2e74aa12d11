import * as z from 'zod/mini';
import { classify } from '../../shell/classify.js';
import { type Command, scriptOf } from '../../shell/command.js';
import { maybe } from '../fields.js';
import type { CommandItem } from '../items.js';

export const maybeCommand = maybe(z.union([z.string(), z.array(z.string())]));

/** A running command, from its arguments or from the script that the model gave to the user's shell. */
export function scriptItem(id: string, script: Command): CommandItem {
  const argv = typeof script === 'string' ? ['sh', '-c', script] : script;
  return { kind: 'command', id, status: 'running', command: scriptOf(argv), actions: classify(argv), output: '' };
}
