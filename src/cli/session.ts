import { UserError } from '../errors.js';
import { codexFlags, displayFlags, type Options } from './options.js';
import { LOG } from './reading/options.js';
import { type Handler, refuseOthers, SESSION } from './usage.js';

// Typed out of habit, these would otherwise go to the model as a prompt.
const CODEX_COMMANDS = ['login', 'logout', 'mcp', 'plugin', 'app-server', 'completion', 'doctor', 'features', 'review'];

/** `codex-ink` with no command: a new session or, when a run is piped in, `watch -`. */
export async function start([prompt]: readonly string[], options: Options): Promise<number> {
  if (prompt !== undefined && CODEX_COMMANDS.includes(prompt)) {
    throw new UserError(`\`${prompt}\` is a command of Codex itself. Run \`codex ${prompt}\`.`);
  }
  if (!process.stdin.isTTY) {
    if (prompt !== undefined) throw new UserError('A session needs a terminal. In a script, use `codex-ink exec`.');
    refuseOthers(options, LOG, 'a run that is piped in');
    return (await import('./reading/watch.js')).watch(['-'], options);
  }
  refuseOthers(options, SESSION, 'an interactive session');
  const { runChat } = await import('./chat.js');
  return runChat({ start: { kind: 'new' }, prompt, flags: codexFlags(options), display: displayFlags(options) });
}

export function reopen(kind: 'resume' | 'fork'): Handler {
  return async (words, options) => {
    if (options.last && words.length > 1) throw new UserError('Give an id or --last, not both.');
    const [id, prompt] = options.last ? [undefined, words[0]] : words;
    const target = options.last ? 'last' : id === undefined ? 'pick' : { id };
    const { runChat } = await import('./chat.js');
    return runChat({ start: { kind, target }, prompt, flags: codexFlags(options), display: displayFlags(options) });
  };
}
