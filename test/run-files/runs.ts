import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import type { Event } from '../../src/protocol/event.js';
import { PROJECT } from '../support/paths.js';
import { writeFiles } from '../support/world.js';

export const THREAD = '0199a213-81c0-7800-8aa1-bbab2a035a53';

export const OPENING = [{ type: 'thread.started', thread_id: THREAD }, { type: 'turn.started' }];
export const DONE = { type: 'turn.completed', usage: { input_tokens: 9, cached_input_tokens: 0, output_tokens: 5 } };

export function message(text: string): object {
  return { type: 'item.completed', item: { id: `say ${text.slice(0, 20)}`, type: 'agent_message', text } };
}

export function command(script: string, output?: string): object {
  const item = { id: script, type: 'command_execution', command: script, aggregated_output: output ?? '' };
  return output === undefined
    ? { type: 'item.started', item: { ...item, status: 'in_progress' } }
    : { type: 'item.completed', item: { ...item, status: 'completed', exit_code: 0 } };
}

export function jsonl(...records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join('');
}

/** One record of a rollout, `seconds` after the epoch. */
export function logged(seconds: number, payload: object, type = 'event_msg'): object {
  return { timestamp: new Date(seconds * 1000).toISOString(), type, payload };
}

export function meta(id: string, more?: object): object {
  return logged(0, { id, cwd: '/shop', cli_version: '0.141.0', ...more }, 'session_meta');
}

/** A turn that starts at `seconds`, and has a command running. */
export function openTurn(seconds: number, prompt: string): object[] {
  const call = {
    type: 'function_call',
    name: 'shell_command',
    call_id: `c${seconds}`,
    arguments: '{"command":"make"}',
  };
  return [
    logged(seconds, { type: 'task_started', turn_id: `t${seconds}` }),
    logged(seconds, { type: 'user_message', message: prompt }),
    logged(seconds + 1, call, 'response_item'),
  ];
}

/** The end of `openTurn(seconds)`: its command took `took` seconds. */
export function endTurn(seconds: number, answer: string, took = 2): object[] {
  const output = `Exit code: 0\nWall time: ${took} seconds\nOutput:\nbuilt\n`;
  const at = seconds + 1 + took;
  return [
    logged(at, { type: 'function_call_output', call_id: `c${seconds}`, output }, 'response_item'),
    logged(at, { type: 'agent_message', message: answer }),
    logged(at, { type: 'task_complete', turn_id: `t${seconds}`, duration_ms: (1 + took) * 1000 }),
  ];
}

export function threadId(serial: number): string {
  return `${THREAD.slice(0, -12)}${String(serial).padStart(12, '0')}`;
}

export function fixture(name: string): string {
  return path.join(PROJECT, 'fixtures', name);
}

/** A folder that lasts for the test, and is its `CODEX_HOME`. */
export function scratchHome(): string {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codex-ink-')));
  vi.stubEnv('CODEX_HOME', home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(home, { recursive: true, force: true });
  });
  return home;
}

export function scratchFile(content: string | Uint8Array): string {
  const file = path.join(scratchHome(), 'run');
  fs.writeFileSync(file, content);
  return file;
}

export function writeRollout(home: string, id: string, content: string, modifiedAt?: Date): string {
  const name = `sessions/2026/07/10/rollout-2026-07-10T09-00-00-${id}.jsonl`;
  writeFiles(home, { [name]: content });
  if (modifiedAt) fs.utimesSync(path.join(home, name), modifiedAt, modifiedAt);
  return path.join(home, name);
}

export async function collect(batches: AsyncIterable<readonly Event[]>, into: Event[] = []): Promise<Event[]> {
  for await (const batch of batches) for (const event of batch) into.push(event);
  return into;
}

/** What was said, by anyone, and the notices. */
export function textsOf(events: readonly Event[]): string[] {
  return events.flatMap((event) => {
    if (event.type === 'notice') return event.text;
    return event.type === 'itemCompleted' && 'text' in event.item ? event.item.text : [];
  });
}

/** A Zstandard frame of raw blocks: valid, and in need of no compressor. */
export function zstdFrame(text: string): Buffer {
  const bytes = Buffer.from(text);
  const header = Buffer.alloc(3);
  header.writeUIntLE((bytes.length << 3) | 1, 0, 3);
  return Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0x38]), header, bytes]);
}
