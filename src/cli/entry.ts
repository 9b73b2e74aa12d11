import { main } from './main.js';

const exitCode = await main(process.argv.slice(2));
// Exiting outright spares the user Codex's slow shutdown, but must not cut short what a pipe has yet to take.
await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(exitCode);
