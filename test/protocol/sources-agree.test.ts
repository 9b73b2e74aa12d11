import { describe, expect, test } from 'vitest';
import { createAppServerDecoder } from '../../src/protocol/app-server/decode.js';
import type { Event } from '../../src/protocol/event.js';
import type { Cell } from '../../src/run/cells.js';
import { outputText } from '../../src/run/output.js';
import { EMPTY_RUN, type Step } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { fixturesIn, play, recordsOf } from './play.js';

type Source = 'exec' | 'rollout';
type Logged = { dir: 'in' | 'out'; message: { method?: string } };
type Gap = {
  fixtures: RegExp;
  fields?: string[];
  cells?: Cell['kind'][];
  unordered?: boolean;
  drop?: (cell: Cell) => boolean;
};

const TIMES_AND_IDS = ['id', 'startedAt', 'endedAt', 'durationMs', 'processId', 'clientId', 'workedMs', 'resultOf'];

/** Fields and cells that a source does not record. Only the app-server tells of hooks, and only rollouts of answers. */
const NOT_RECORDED: Record<Source, { fields: string[]; cells: Cell['kind'][] }> = {
  exec: {
    fields: ['diff', 'movedTo', 'note', 'commentary', 'questions', 'error'],
    cells: ['hook', 'user', 'terminal', 'sleep'],
  },
  rollout: { fields: [], cells: ['hook', 'questions'] },
};

/** Facts that one of the two recordings lacks. */
const GAPS: Gap[] = [
  // Only the rollout goes on until Codex exits, and stops what is still running.
  {
    fixtures: /0.177.4.(background|steer).rollout/,
    fields: ['output'],
    drop: (cell) => 'resultOf' in cell && cell.resultOf !== undefined,
  },
  // The stream has nothing of a script that failed, nor of a goal.
  { fixtures: /script-failures.exec/, cells: ['script', 'patch'], fields: ['failures'] },
  { fixtures: /asides.exec/, cells: ['notice'] },
  // The server never sends a running command's first output, exec sends none of it, and an abort records none.
  { fixtures: /background|interrupt/, fields: ['output'] },
  // Nothing says that the command was still waiting for approval when the turn was aborted.
  { fixtures: /0.141.0.approvals.rollout/, fields: ['status'] },
  // The error is not recorded.
  { fixtures: /0.141.0.failure.rollout/, fields: ['outcome'], cells: ['notice'] },
  // Outputs are written in the order of the calls, and not of their ends.
  { fixtures: /0.141.0.parallel.rollout/, unordered: true },
];

function factsOf({ committed, run }: Step, source: Source, gap: Gap | undefined): unknown {
  const fields = [...NOT_RECORDED[source].fields, ...(gap?.fields ?? [])];
  const cells = [...NOT_RECORDED[source].cells, ...(gap?.cells ?? [])];
  // Each source has its own warnings: about the sandbox, about flags.
  const kept = committed.filter(
    (cell) => !cells.includes(cell.kind) && !gap?.drop?.(cell) && !(cell.kind === 'notice' && cell.level === 'warning'),
  );
  if (gap?.unordered) kept.sort((a, b) => ('command' in a && 'command' in b ? a.command.localeCompare(b.command) : 0));
  const json = JSON.stringify({ cells: kept, outcome: run.outcome, tokens: run.usage?.input }, (key, value) => {
    if (TIMES_AND_IDS.includes(key) || fields.includes(key) || value === false) return undefined;
    // Each was recorded in a run of its own, so a listing's times differ.
    if (key === 'output' && typeof value === 'object') return outputText(value).replace(/\d\d:\d\d/g, 'TIME');
    if (key === 'changes')
      return value.toSorted((a: { path: string }, b: { path: string }) => a.path.localeCompare(b.path));
    return key === 'state' && value === 'doing' && source === 'exec' ? 'pending' : value;
  });
  return JSON.parse(json);
}

/** The front end, and not the server, knows when it has asked for an interrupt. */
function live(fixture: string): Step {
  const log = recordsOf<Logged>(fixture.replace(/\.\w+\.jsonl$/, '.app-server.jsonl'));
  const decode = createAppServerDecoder();
  const events = log.flatMap(({ dir, message }): readonly Event[] => {
    if (dir === 'in') return decode(message);
    return message.method === 'turn/interrupt' ? [{ type: 'interrupting', pending: true }] : [];
  });
  return updateAll(EMPTY_RUN, [...events, { type: 'inputEnded' }]);
}

describe.each(['exec', 'rollout'] as const)('the app-server and the %s', (source) => {
  const fixtures = ['codex-0.141.0', 'codex-0.177.4'].flatMap((folder) => fixturesIn(folder, `.${source}.jsonl`));

  test.each(fixtures)('give the same cells for %s', (fixture) => {
    const gap = GAPS.find(({ fixtures }) => fixtures.test(fixture));
    const [recorded, seenLive] = [play(recordsOf(fixture)), live(fixture)].map((step) => factsOf(step, source, gap));
    expect(recorded).toEqual(seenLive);
  });
});
