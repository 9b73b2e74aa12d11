// Runs of many shapes and sizes, for the commands that read them. `BENCH_SEED` gives others.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../test/support/paths.js';
import { numberedId, saveRollout } from './inputs.js';
import { createWords, LOG_WORDS, times } from './text.js';

/** These are in the last answer of one run in a hundred. */
export const RARE_WORD = 'quokka';
export const RARE_CYRILLIC_WORD = 'ошибка';

const THREAD_ID = '0199a213-81c0-7800-8aa1-000000000000';
const TOPICS = 'fix the failing retry parser cache login build test query index render café 日本語 schema deploy'.split(
  ' ',
);
const CODE_WORDS = [
  ...LOG_WORDS,
  'const',
  'return',
  'export',
  'require("queue")',
  'await',
  '=>',
  '{',
  '}',
  'token',
  'key',
];

/** Codex's own opening records, with its instructions, so that a file starts as a real one does. */
const OPENING = fs
  .readFileSync(path.join(PROJECT, 'fixtures/codex-0.177.4/script.rollout.jsonl'), 'utf8')
  .split('\n', 1)[0];

/** Writes `count` rollouts of about `bytes` in all under a Codex home. A few are twenty times the usual size. */
export function writeVariedRollouts(codexHome: string, count: number, bytes: number): void {
  const rolloutOf = createRollouts();
  const weights = times(count, (index) => (index % 50 === 7 ? 20 : 0.1 + ((index * 13) % 20) / 10));
  const unit = bytes / weights.reduce((sum, weight) => sum + weight);
  for (const [index, weight] of weights.entries()) {
    saveRollout(codexHome, numberedId(THREAD_ID, index), count - index, (time) =>
      rolloutOf(index, weight * unit, time),
    );
  }
}

export function writeScriptRollout(file: string, bytes: number): string {
  fs.writeFileSync(file, createRollouts()(0, bytes, new Date()));
  return file;
}

/** Rollouts of Codex's default model, which runs every command from a script: here one to three from each. */
function createRollouts(): (index: number, bytes: number, time: Date) => string {
  const [topic, code] = [createWords(TOPICS), createWords(CODE_WORDS)];
  const outputs = times(211, (index) => times(3 + ((index * 37) % 400), () => code(9)).join('\n'));
  const instructions = times(200, () => topic(12)).join('.\n');
  const asInput = (text: string): object => ({ type: 'input_text', text });
  return (index, bytes, time) => {
    const lines: string[] = [];
    let size = 0;
    function add(type: string, payload: object): void {
      const line = JSON.stringify({ timestamp: time, ordinal: lines.length, type, payload });
      lines.push(line);
      size += Buffer.byteLength(line);
    }
    function addItem(body: object, id = `i${lines.length}`): void {
      add('event_msg', { type: 'item_completed', item: { ...body, id } });
    }
    function addScript(step: number): void {
      const call_id = `c${lines.length}`;
      const calls = times(1 + (step % 3), (nth) => ({
        cmd: (step + nth) % 3 ? `make ${topic(1)}${lines.length + nth}` : `cat src/${topic(1)}${lines.length}.ts`,
        output: outputs[(index + (lines.length + nth) * 7) % outputs.length] ?? '',
      }));
      const input = calls.map(({ cmd }) => `text((await tools.exec_command(${JSON.stringify({ cmd })})).output);`);
      add('response_item', { type: 'custom_tool_call', name: 'exec', call_id, input: input.join('\n') });
      for (const { cmd, output } of calls) {
        const result = { status: 'completed', aggregated_output: output, exit_code: 0 };
        addItem({ type: 'CommandExecution', command: ['bash', '-c', cmd], ...result }, `exec-${lines.length}`);
      }
      const printed = ['Script completed\nWall time 0.1 seconds\nOutput:\n', ...calls.map(({ output }) => output)];
      add('response_item', { type: 'custom_tool_call_output', call_id, output: printed.map(asInput) });
    }
    const facts = {
      id: numberedId(THREAD_ID, index),
      cwd: `/work/project${index % 9}`,
      base_instructions: { text: instructions },
    };
    add('session_meta', { ...JSON.parse(OPENING ?? '').payload, ...facts });
    for (let turn = 0; size < bytes; turn++) {
      add('event_msg', { type: 'task_started', turn_id: `t${turn}` });
      if (turn === 0) add('response_item', { type: 'message', role: 'developer', content: [asInput(instructions)] });
      addItem({ type: 'UserMessage', content: [{ type: 'text', text: `Task ${index}: ${topic(14)}` }] });
      for (let step = 0; step < 6 && size < bytes; step++) addScript(step);
      const answer = topic(60) + (index % 100 === 50 && size >= bytes ? ` ${RARE_WORD} ${RARE_CYRILLIC_WORD}` : '');
      addItem({ type: 'AgentMessage', content: [{ type: 'Text', text: answer }], phase: 'final_answer' });
      add('event_msg', { type: 'task_complete', turn_id: `t${turn}`, last_agent_message: answer, duration_ms: 9000 });
    }
    return `${lines.join('\n')}\n`;
  };
}

/** An exec stream of 10,000 commands, a third of them reads, each with 200 lines of output and some that is not ASCII. */
export function writeMixedStream(file: string): string {
  const [topic, code] = [createWords(TOPICS), createWords(CODE_WORDS)];
  const mark = createWords(['✓', 'é', '日本', '→', 'ok', 'ok', 'ok', 'ok', 'ok', 'ok']);
  const outputs = times(97, () => times(200, (line) => `${line} ${code(6)} ${mark(1)}\n`).join(''));
  const descriptor = fs.openSync(file, 'w');
  const add = (record: object): void => fs.writeFileSync(descriptor, `${JSON.stringify(record)}\n`);
  add({ type: 'thread.started', thread_id: 'bench' });
  add({ type: 'turn.started' });
  for (let index = 0; index < 10_000; index++) {
    const script =
      index % 3 === 0 ? `sed -n 1,200p src/${topic(1)}${index}.ts` : `npm run ${topic(1)} -- --shard ${index}`;
    const item = { id: `item_${index}`, type: 'command_execution', command: `/bin/bash -lc '${script}'` };
    const output = outputs[index % outputs.length];
    add({ type: 'item.started', item: { ...item, aggregated_output: '', exit_code: null, status: 'in_progress' } });
    add({ type: 'item.completed', item: { ...item, aggregated_output: output, exit_code: 0, status: 'completed' } });
  }
  add({ type: 'turn.completed', usage: { input_tokens: 1200, cached_input_tokens: 200, output_tokens: 80 } });
  fs.closeSync(descriptor);
  return file;
}
