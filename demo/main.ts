// The real UI on real Codex, in a scratch repository, with a scripted model on loopback.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { CLI, CODEX } from '../test/support/paths.js';
import { createWorld, writeFiles } from '../test/support/world.js';
import { demoWorld, PROMPT } from './script.js';

/** What the UI needs to know about the real terminal. */
const OF_TERMINAL =
  /^(TERM|COLOR|NO_COLOR|FORCE_COLOR|COLUMNS|TMUX|SSH_TTY|SSH_CONNECTION|DISPLAY|WAYLAND_DISPLAY|VISUAL|EDITOR)/;

/** Codex outlives the UI for a moment, and writes to its home as it goes. This notes which process to wait for. */
const NOTED_CODEX = '#!/bin/sh\necho $$ >"$HOME/codex.pid"\nexec "$DEMO_CODEX" "$@"\n';

const isInteractive = process.stdin.isTTY && process.stdout.isTTY;
const world = await createWorld(demoWorld(isInteractive ? 900 : 0));
const ofTerminal = Object.entries(process.env).filter(([name]) => OF_TERMINAL.test(name));
const env = { ...world.env, DEMO_CODEX: CODEX, COLORTERM: undefined, ...Object.fromEntries(ofTerminal) };
writeFiles(world.root, { 'bin/codex': NOTED_CODEX }, 0o755);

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
await untilCodexEnds(path.join(world.root, 'codex.pid'));
world.close();

async function untilCodexEnds(pidFile: string): Promise<void> {
  if (!fs.existsSync(pidFile)) return;
  const pid = Number(fs.readFileSync(pidFile, 'utf8'));
  for (let tries = 0; tries < 50 && isRunning(pid); tries++) await sleep(100);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
