// The real UI on real Codex, in a scratch repository, with a scripted model on loopback.
import { execa } from 'execa';
import { CLI } from '../test/support/paths.js';
import { createWorld } from '../test/support/world.js';
import { demoWorld, PROMPT } from './script.js';

/** What the UI needs to know about the real terminal. */
const OF_TERMINAL =
  /^(TERM|COLOR|NO_COLOR|FORCE_COLOR|COLUMNS|TMUX|SSH_TTY|SSH_CONNECTION|DISPLAY|WAYLAND_DISPLAY|VISUAL|EDITOR)/;

const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
const world = await createWorld(demoWorld(isInteractive ? 900 : 0));
const ofTerminal = Object.entries(process.env).filter(([name]) => OF_TERMINAL.test(name));
const env = { ...world.env, COLORTERM: undefined, ...Object.fromEntries(ofTerminal) };

const ui = execa(process.execPath, [CLI, ...(isInteractive ? [] : ['exec']), PROMPT], {
  cwd: world.cwd,
  env,
  extendEnv: false,
  stdio: [isInteractive ? 'inherit' : 'ignore', 'inherit', 'inherit'],
  reject: false,
});
// Outlive the UI, to clean up after it.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => ui.kill(signal));
process.exitCode = (await ui).exitCode ?? 1;
world.close();
