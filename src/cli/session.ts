import { UserError } from '../errors.js';
import { runChat } from './chat.js';
import { codexFlags, displayFlags, type Options } from './options.js';
import { suspendCodexWithUs } from './process.js';
import { LOG } from './reading/options.js';
import { type Handler, NEW_SESSION, refuseOthers } from './usage.js';

type Start = Parameters<typeof runChat>[0]['start'];

/** `codex-ink` with no command: a new session or, when a run is piped in, `watch -`. */
export async function start([prompt]: readonly string[], options: Options): Promise<number> {
  if (!process.stdin.isTTY && prompt === undefined) {
    refuseOthers(options, LOG, 'a run that is piped in');
    return (await import('./reading/watch.js')).watch(['-'], options);
  }
  refuseOthers(options, NEW_SESSION, 'an interactive session');
  return openSession({ kind: 'new' }, prompt, options);
}

export function reopen(kind: 'resume' | 'fork'): Handler {
  return async (words, options) => {
    if (options.last && words.length > 1) throw new UserError('Give an id or --last, not both.');
    const [id, prompt] = options.last ? [undefined, words[0]] : words;
    if (options.worktree && id === undefined) throw new UserError("`fork --worktree` needs a thread's id or name.");
    const target = options.last ? 'last' : id === undefined ? 'pick' : { id };
    return openSession({ kind, target }, prompt, options);
  };
}

export function agents(_: readonly string[], options: Options): Promise<number> {
  return openSession({ kind: 'board', keepSecrets: options.keepSecrets }, undefined, options);
}

async function openSession(start: Start, prompt: string | undefined, options: Options): Promise<number> {
  if (!process.stdin.isTTY || !process.stdout.isTTY) {
    throw new UserError('A session needs a terminal. In a script, use `codex-ink exec` or `codex-ink ask`.');
  }
  let flags = codexFlags(options);
  if (options.oss || options.worktree) {
    flags = await (await import('./session-flags.js')).resolveSessionFlags(flags, options);
  }
  suspendCodexWithUs();
  return runChat({ start, prompt, flags, display: displayFlags(options) });
}
