import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../test/support/paths.js';
import { writeFiles } from '../test/support/world.js';
import { createWords, LOG_WORDS, times } from './text.js';

/** Where generated inputs stay until the benchmark ends. */
export const SCRATCH = path.join(PROJECT, '.build', `bench-${process.pid}`);

fs.mkdirSync(SCRATCH, { recursive: true });
process.on('exit', () => fs.rmSync(SCRATCH, { recursive: true, force: true }));

/** A real turn of two commands, to be repeated under new ids. */
const RECORDED = fs.readFileSync(path.join(PROJECT, 'fixtures/codex-0.177.4/parallel.rollout.jsonl'), 'utf8');

/** An `exec --json` stream of commands that each print `lines` lines of about 70 bytes. */
export function execStream(commands: number, lines: number): string {
  const words = createWords(LOG_WORDS);
  const outputs = times(97, () => times(lines, (line) => `${line} ${words(9)}\n`).join(''));
  return writeInput(`exec-${commands}.jsonl`, function* () {
    yield '{"type":"thread.started","thread_id":"bench"}\n{"type":"turn.started"}\n';
    for (let index = 0; index < commands; index++) {
      const item = { id: `item_${index}`, type: 'command_execution', command: `/bin/bash -lc 'make target${index}'` };
      const output = `${outputs[index % outputs.length]}built part${index}.o\n`;
      yield event('item.started', { ...item, aggregated_output: '', exit_code: null, status: 'in_progress' });
      yield event('item.completed', { ...item, aggregated_output: output, exit_code: 0, status: 'completed' });
    }
    yield event('item.completed', { id: 'answer', type: 'agent_message', text: 'Finished.' });
    yield '{"type":"turn.completed","usage":{"input_tokens":1200,"cached_input_tokens":200,"output_tokens":80}}\n';
  });
}

/** One thread of many turns, of which only the last says "Finished." */
export function longRollout(bytes: number): string {
  const headerEnd = RECORDED.indexOf('\n') + 1;
  const output = JSON.stringify(times(300, createWords(LOG_WORDS).bind(null, 9)).join('\n'));
  const turn = RECORDED.slice(headerEnd).replace('"slow\\n"', output);
  const turnId = /"turn_id":"([^"]+)"/.exec(turn)?.[1] ?? '';
  const turns = Math.ceil(bytes / Buffer.byteLength(turn));
  return writeInput('rollout.jsonl', function* () {
    yield RECORDED.slice(0, headerEnd);
    for (let index = 1; index <= turns; index++) {
      const renamed = turn
        .replaceAll(turnId, numberedId(turnId, index))
        .replace(/"(call|msg)_(?=\d+_)/g, `$&${index}_`);
      yield index === turns ? renamed : renamed.replaceAll('Finished.', 'Done.');
    }
  });
}

/** Fills a Codex home with threads of `cwd`. */
export function writeRollouts(codexHome: string, cwd: string, count: number): void {
  const threadId = /"id":"([^"]+)"/.exec(RECORDED)?.[1] ?? '';
  for (let index = 0; index < count; index++) {
    const id = numberedId(threadId, index);
    const body = RECORDED.replaceAll(threadId, id)
      .replaceAll('/home/dev/demo', cwd)
      .replaceAll('Run both', `Task ${index}`)
      // Codex lists only the threads of the account that is logged in, and those of none.
      .replace(/"creator_\w+":"\w+",/g, '');
    saveRollout(codexHome, id, count - index, () => body);
  }
}

/** Files a rollout as Codex would have, `runsAgo` runs back at fifty to a day. */
export function saveRollout(codexHome: string, id: string, runsAgo: number, textAt: (time: Date) => string): void {
  const time = new Date(Date.now() - runsAgo * 1_728_000);
  const stamp = time.toISOString().slice(0, 19).replaceAll(':', '-');
  const name = `sessions/${stamp.slice(0, 10).replaceAll('-', '/')}/rollout-${stamp}-${id}.jsonl`;
  writeFiles(codexHome, { [name]: textAt(time) });
  fs.utimesSync(path.join(codexHome, name), time, time);
}

export function numberedId(id: string, index: number): string {
  return id.slice(0, -12) + String(index).padStart(12, '0');
}

function event(type: string, item: object): string {
  return `${JSON.stringify({ type, item })}\n`;
}

function writeInput(name: string, pieces: () => Iterable<string>): string {
  const file = path.join(SCRATCH, name);
  const descriptor = fs.openSync(file, 'w');
  for (const piece of pieces()) fs.writeFileSync(descriptor, piece);
  fs.closeSync(descriptor);
  return file;
}
