import { spawn } from 'node:child_process';

// Each process is stopped before its children are listed, so that it cannot start another meanwhile.
const SCRIPT = `
end() {
  kill -s STOP "$1" || return
  if [ -e "/proc/$1/task/$1/children" ]; then
    for list in /proc/"$1"/task/*/children; do
      read -r children < "$list"
      for child in $children; do end "$child"; done
    done
  else
    for child in $(/usr/bin/pgrep -P "$1"); do end "$child"; done
  fi
  kill -s KILL -- "-$1" "$1"
}
read -r _
end "$1"`;

/**
 * Sees that a process and all under it end when we do, even by SIGKILL, which no handler of ours would hear of.
 * A shell outside our process group waits for its stdin to close. The function that is returned calls it off.
 */
export function killWithUs(pid: number): () => void {
  // There, Node keeps its children in a job that ends with it.
  if (process.platform === 'win32') return () => {};
  const watcher = spawn('/bin/sh', ['-c', SCRIPT, 'codex-ink', String(pid)], {
    detached: true,
    env: {},
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a shell, Codex can run no commands either.
  watcher.on('error', () => {});
  return () => void watcher.kill('SIGKILL');
}
