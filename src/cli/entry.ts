import { closeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { main } from './main.js';

// As it exits, Node resets the terminal that it started on, and aborts if that has hung up but is still open.
const terminals = [0, 1, 2].filter((fd) => isatty(fd));
process.on('exit', () => {
  for (const fd of terminals) if (!isatty(fd)) closeSync(fd);
});

const exitCode = await main(process.argv.slice(2));
// Exiting outright spares the user Codex's slow shutdown, but must not cut short what a pipe has yet to take.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(exitCode);
