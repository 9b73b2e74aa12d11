import fs from 'node:fs';
import path from 'node:path';
import { detectDecoder } from '../../src/protocol/detect.js';
import type { Decoder, Event } from '../../src/protocol/event.js';
import type { Cell } from '../../src/run/cells.js';
import { outputText } from '../../src/run/output.js';
import { EMPTY_RUN, type Step } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { PROJECT } from '../support/paths.js';

export function fixturesIn(folder: string, ending: string): string[] {
  const names = fs.readdirSync(path.join(PROJECT, 'fixtures', folder)).filter((name) => name.endsWith(ending));
  return names.map((name) => `${folder}/${name}`);
}

export function recordsOf<Record = unknown>(fixture: string): Record[] {
  const lines = fs
    .readFileSync(path.join(PROJECT, 'fixtures', fixture), 'utf8')
    .trimEnd()
    .split('\n');
  return lines.map((line) => JSON.parse(line));
}

export function eventsOf(
  records: readonly unknown[],
  decode: Decoder | undefined = detectDecoder(records[0])?.decode,
): Event[] {
  if (!decode) throw new Error('The first record is not from Codex');
  return records.flatMap((record) => decode(record));
}

/** The whole run, read to its end. */
export function play(records: readonly unknown[], decode?: Decoder): Step {
  return updateAll(EMPTY_RUN, [...eventsOf(records, decode), { type: 'inputEnded' }]);
}

/** One short line a cell, or a call in an explore cell. Rules are left out. */
export function outline(records: readonly unknown[], decode?: Decoder): string[] {
  return play(records, decode).committed.flatMap(describe);
}

function describe(cell: Cell): string[] {
  switch (cell.kind) {
    case 'separator':
      return [];
    case 'explore':
      return cell.calls.flatMap(describe).map((line) => `explore ${line}`);
    case 'command': {
      const output = outputText(cell.output).trim();
      return [
        `${cell.status} ${cell.exitCode ?? '-'} ${cell.byUser ? '!' : '$'} ${cell.command}${output && ` > ${output}`}`,
      ];
    }
    case 'patch':
      return [
        `${cell.status} patch ${cell.changes.map((change) => `${change.kind} ${path.basename(change.path)}`).join(', ')}`,
      ];
    case 'mcp':
      return [`${cell.status} mcp ${cell.server}.${cell.tool}`];
    case 'webSearch':
      return [`${cell.status} search ${cell.detail}`];
    case 'image':
      return [`${cell.status} ${cell.action} ${path.basename(cell.path ?? '')}`];
    case 'agent':
      return [`${cell.status} agent ${cell.tool}`];
    case 'todo':
      return [`todo ${cell.steps.map((step) => `${step.text} (${step.state})`).join(', ')}`];
    case 'terminal':
      return [`terminal ${cell.command} < ${cell.input.trim()}`];
    case 'script':
      return [`${cell.status} script ${cell.error ?? cell.output ?? ''}`.trim()];
    case 'unknown':
      return [`unknown ${cell.name}`];
    case 'notice':
      return [`${cell.level} ${cell.text}`];
    case 'review':
      return [`review ${cell.phase}`];
    default:
      return ['text' in cell ? `${cell.kind} ${cell.text.split('\n')[0]}` : cell.kind];
  }
}
