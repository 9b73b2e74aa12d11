import { describe, expect, test } from 'vitest';
import { outline, play, recordsOf } from './play.js';

function cellsOf(name: string): string[] {
  return outline(recordsOf(`more/${name}.jsonl`));
}

const TOUR = [
  'user Take the tour',
  'reasoning **Looking**',
  'message I will look.',
  'explore completed 0 $ cat README.md > # Demo\n\nA small project.',
  'failed 2 $ echo oops; exit 2 > oops',
  'todo Fix add (doing)',
  'completed patch update notes.txt',
  'completed mcp docs.lookup',
];

// These rollouts do not record that the second MCP call failed, and each has its own idea of the search.
test.each([
  ['0.39.0-tour.exec', ['failed mcp docs.broken', 'completed search ink static', 'message Finished.'], undefined],
  ['0.39.0-tour.rollout', ['completed mcp docs.broken', 'message Finished.'], undefined],
  ['0.63.0-tour.rollout', ['completed mcp docs.broken', 'message Finished.', 'completed search ink static'], undefined],
  [
    '0.125.0-tour.rollout',
    ['completed mcp docs.broken', 'completed search ink static', 'message Finished.'],
    'completed',
  ],
])('%s shows each message and call once', (name, ending, outcome) => {
  expect(cellsOf(name)).toEqual([...TOUR, ...ending]);
  expect(play(recordsOf(`more/${name}.jsonl`)).run.outcome).toBe(outcome);
});

describe.each(['0.141.0', '0.177.4'])('a rollout of %s', (version) => {
  test("shows a review without Codex's own prompt", () => {
    const cells = cellsOf(`${version}-review.rollout`).filter((cell) => !cell.includes('git diff'));
    expect(cells).toEqual(['review started', 'review finished', 'message One bug.']);
  });

  test('shows a compaction once, without its summary', () => {
    expect(cellsOf(`${version}-compact.rollout`).slice(0, 5)).toEqual([
      'user Go on',
      'message One.',
      'compaction',
      'user Go on',
      'message Two.',
    ]);
  });

  test('shows calls to sub-agents, and not their notifications', () => {
    const { committed } = play(recordsOf(`more/${version}-agents.rollout.jsonl`));
    expect(committed.filter(({ kind }) => kind === 'user')).toHaveLength(3);
    expect(committed.filter(({ kind }) => kind === 'agent')).toMatchObject([
      { tool: 'spawnAgent', status: 'completed', prompt: 'Count the files', agents: [{ name: expect.any(String) }] },
      { tool: 'wait', agents: [{ state: 'completed', message: 'Child or parent.' }] },
      { tool: 'sendInput', prompt: 'More' },
      { tool: 'closeAgent' },
    ]);
  });

  test('shows what policy refused as declined', () => {
    expect(cellsOf(`${version}-refusals.rollout`).slice(1, 4)).toEqual([
      expect.stringMatching(/^declined - \$ touch x > approval policy is Never/),
      'declined patch add b.txt',
      expect.stringMatching(/^failed 1 \$ touch y/),
    ]);
  });

  test("claims no success for the model's mistakes", () => {
    expect(cellsOf(`${version}-mistakes.rollout`)).toEqual([
      'user Go on',
      'completed view a.png',
      'failed view no.png',
      'declined - $ rm -rf x',
      'failed patch update notes.txt',
      'completed patch add z.txt',
      expect.stringMatching(/^explore failed .* \$ ls > .*No such file/),
      'message Finished.',
    ]);
  });
});

test("a fork is its own thread, with its parent's history and rollback", () => {
  const records = recordsOf<{ payload: { id: string } }>('more/0.141.0-fork.rollout.jsonl');
  expect(play(records).run.session.threadId).toBe(records[0]?.payload.id);
  expect(outline(records).slice(-3)).toEqual([
    'info Rolled back the last turn. Files were not restored.',
    'user Forked',
    'message Three.',
  ]);
});

test("a sub-agent's rollout leaves out the context that it inherited", () => {
  expect(cellsOf('0.177.4-subagent.rollout')).toEqual(['message Child or parent.']);
  expect(play(recordsOf('more/0.177.4-subagent.rollout.jsonl')).run.session.subagent).toBe(true);
});

test("a sub-agent's start ends the call that spawned it", () => {
  expect(cellsOf('0.177.4-activity.rollout').filter((cell) => cell.includes('spawn'))).toEqual([
    'completed agent spawnAgent',
  ]);
});

test('scripts whose calls are recorded show as those calls', () => {
  expect(cellsOf('0.177.4-scripts.rollout').slice(1, -1)).toEqual([
    'failed 3 $ echo hi; exit 3 > hi',
    'completed patch add z.txt',
    'failed script Error: boom',
    'completed 0 $ echo a; sleep 1; echo b > a\nb',
    'completed 0 $ sleep 1; echo late > late',
    'todo a (pending)',
  ]);
});

test('scripts whose commands are not recorded have an exit code only if they printed it', () => {
  expect(cellsOf('0.144.1-scripts.rollout').slice(1, -1)).toEqual([
    'completed - $ echo hi; exit 3 > hi',
    'failed 4 $ echo a; exit 4 > a',
    'completed - $ echo one > one',
    'completed - $ echo two > two',
    'completed patch add z.txt',
    'completed - $ sleep 1; echo late > late',
  ]);
});
