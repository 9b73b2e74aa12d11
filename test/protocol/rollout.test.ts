import { describe, expect, test } from 'vitest';
import { requestedChanges } from '../../src/protocol/rollout/patch.js';
import { permissionsOf } from '../../src/protocol/rollout/permissions.js';
import { eventsOf, outline, play, recordsOf } from './play.js';

const event = (type: string, fields?: object): object => ({ type: 'event_msg', payload: { type, ...fields } });
const response = (type: string, fields: object): object => ({ type: 'response_item', payload: { type, ...fields } });
const said = (role: string, text: string): object => response('message', { role, content: [{ text }] });
const call = (name: string, args: object, call_id = 'c'): object =>
  response('function_call', { name, call_id, arguments: JSON.stringify(args) });
const answer = (output: unknown, call_id = 'c'): object => response('function_call_output', { call_id, output });
const script = (input: string): object => response('custom_tool_call', { name: 'exec', call_id: 'c', input });

const MAKE = call('exec_command', { cmd: 'make' });
const EXITED = 'Wall time: 1 seconds\nProcess exited with code 0\nOutput:\nok\n';

test.each([
  ['raw-calls', ['user Lint the shop', 'failed 1 $ npm run lint > 2 problems', 'message Two problems remain.']],
  ['bare', ['user Show the disk', 'completed 0 $ df -h . > 40G free', 'message There is room.']],
  [
    'script',
    ['user Count the orders', 'completed - $ ./count-orders > 412 orders', expect.stringContaining('interrupted')],
  ],
])('inputs/rollout-%s.jsonl', (name, cells) => {
  expect(outline(recordsOf(`inputs/rollout-${name}.jsonl`))).toEqual(cells);
});

describe('a command', () => {
  test('starts at its call, with the time of that record', () => {
    expect(eventsOf([{ ...MAKE, timestamp: '1970-01-01T00:00:01Z' }])).toMatchObject([
      { type: 'itemStarted', at: 1000, item: { command: 'make', status: 'running' } },
    ]);
  });

  test.each([
    [
      'Exit code: 124\nWall time: 9 seconds\nTotal output lines: 9\nOutput:\nOutput:\nx',
      'failed 124 $ make > Output:\nx',
    ],
    [{ content: '{"output":"x","metadata":{"exit_code":1}}', success: false }, 'failed 1 $ make > x'],
    ['Exit code: 0\nOutput:\nrejected by user', 'completed 0 $ make > rejected by user'],
    ['aborted', 'interrupted - $ make'],
    ['aborted by user after 1.5s', 'interrupted - $ make'],
    ['exec command rejected by user', 'declined - $ make'],
    ['Command blocked by PreToolUse hook: no', 'declined - $ make > Command blocked by PreToolUse hook: no'],
    ['failed in sandbox: push rejected', 'failed - $ make > failed in sandbox: push rejected'],
    ['exec_command failed for `a\nb`: CreateProcess { message: "Rejected()" }', expect.stringMatching(/^declined/)],
    ['exec_command failed for `echo rejected`: Spawn("no shell")', expect.stringMatching(/^failed/)],
  ])('answered with %j is %j', (output, cell) => {
    expect(outline([MAKE, answer(output)])).toEqual([cell]);
  });

  test('shows once, as its end event has it, in whichever order the records come', () => {
    const ended = event('exec_command_end', {
      call_id: 'c',
      command: ['sh', '-c', 'make'],
      exit_code: 0,
      aggregated_output: 'whole',
    });
    for (const records of [
      [MAKE, ended, answer(EXITED)],
      [ended, MAKE, answer(EXITED)],
    ]) {
      expect(outline(records)).toEqual(['completed 0 $ make > whole']);
    }
  });

  test('can be a local_shell_call', () => {
    const local = response('local_shell_call', { call_id: 'c', action: { type: 'exec', command: ['make', 'a b'] } });
    expect(outline([local, answer(EXITED)])).toEqual(["completed 0 $ make 'a b' > ok"]);
  });

  test('is not hidden by an earlier one with the same call id', () => {
    expect(outline([MAKE, answer(EXITED), MAKE, answer(EXITED)])).toHaveLength(2);
  });

  test('that is left running ends when a later look finds it ended, hundreds of calls on', () => {
    const others = Array.from({ length: 600 }, (_, n) => [
      call('shell_command', { command: 'x' }, `${n}`),
      answer(EXITED, `${n}`),
    ]);
    const running = answer('Wall time: 1 seconds\nProcess running with session ID 7\nOutput:\nfirst\n');
    const look = [call('write_stdin', { session_id: 7, chars: 'y\n' }, 'w'), answer(EXITED, 'w')];
    const cells = outline([event('task_started'), MAKE, running, ...others.flat(), ...look]);
    expect(cells.slice(-2)).toEqual(['terminal make < y', 'completed 0 $ make > first\nok']);
  });

  test.each([
    ['exec_command failed: Rejected("no")', 'declined'],
    ['SyntaxError: Unexpected token', 'unfinished'],
  ])('in a script that threw %s is %s', (error, status) => {
    const records = [
      script('await tools.exec_command({cmd: "make"})'),
      answer(`Script failed\nOutput:\nScript error:\n${error}`),
    ];
    expect(play(records).committed[0]).toMatchObject({ command: 'make', status });
  });

  test.each(['if (x) await tools.exec_command({cmd: "make"})', 'await tools.exec_command({cmd: "make" + x})'])(
    'is not guessed from %s',
    (source) => {
      expect(play([script(source), answer('Script completed\nOutput:\n')]).committed).toMatchObject([
        { kind: 'script', source },
      ]);
    },
  );
});

describe('messages', () => {
  test('said twice show twice, whichever copy comes first', () => {
    const [told, kept] = [event('agent_message', { message: 'Done' }), said('assistant', 'Done')];
    expect(outline([kept, told, told, kept, kept, told])).toEqual(Array(3).fill('message Done'));
  });

  test("are not repeated for markup in the model's copy", () => {
    expect(outline([event('agent_message', { message: 'A' }), said('assistant', 'A<cite>b</cite>')])).toEqual([
      'message A',
    ]);
  });

  test('in a file without events lose only the injected context', () => {
    const context = ['# AGENTS.md instructions for /a', '<user_instructions>\na\n</user_instructions>'];
    const records = [
      ...context.map((text) => said('user', text)),
      said('user', '<b>Hi</b>'),
      said('assistant', 'Hello'),
    ];
    expect(outline(records)).toEqual(['user <b>Hi</b>', 'message Hello']);
  });

  test('from an editor lose its preamble, and images their bytes', () => {
    const message = '# Context from my IDE setup:\n\n## My request for Codex:\nFix it\n';
    const { committed } = play([event('user_message', { message, images: ['data:image/png;base64,AAAA'] })]);
    expect(committed).toMatchObject([{ text: 'Fix it', images: ['data:'] }]);
  });

  test.each([
    ['<in-app-browser-context>x</in-app-browser-context>\n## My request:\nFix it', 'Fix it'],
    ['# Diff comments:\nRemove this\n## My request:\n', '# Diff comments:\nRemove this\n## My request:\n'],
    ['Background\n## My request:\nFix it', 'Background\n## My request:\nFix it'],
  ])('lose only what the app put before them: %j', (message, text) => {
    for (const record of [event('user_message', { message }), said('user', message)]) {
      expect(play([record, said('assistant', 'Done')]).committed[0]).toMatchObject({ text });
    }
  });
});

describe('a turn', () => {
  const start = [event('task_started'), event('user_message', { message: 'Hi' }), event('error', { message: 'Quota' })];

  test('fails if an error was the last thing in it', () => {
    expect(play([...start, event('task_complete')]).run.outcome).toBe('failed');
    expect(play([...start, event('agent_message', { message: 'Hello' }), event('task_complete')]).run.outcome).toBe(
      'completed',
    );
  });

  test('that the model never answered says so', () => {
    expect(outline(recordsOf('codex-0.141.0/failure.rollout.jsonl'))).toEqual([
      'user Fail',
      'warning The turn ended without a reply.',
    ]);
  });

  test('that was aborted does not decide the outcome of a file that records no other turn ends', () => {
    const records = [event('turn_aborted'), event('user_message', { message: 'Again' }), MAKE];
    expect(play(records).run.outcome).toBeUndefined();
    expect(outline(records).at(-1)).toBe('unfinished - $ make');
  });
});

test("the model's questions show with their answers", () => {
  expect(play(recordsOf('codex-0.177.4/plan.rollout.jsonl')).committed).toContainEqual(
    expect.objectContaining({ questions: [{ question: 'Which part first?', answers: ['Parser'] }] }),
  );
});

test('unknown tools and items get a row, and those that Codex does not draw get none', () => {
  const item = (type: string): object => event('item_completed', { item: { type, id: type } });
  expect(outline([call('teleport', {}), answer('ok'), item('Hologram'), item('HookPrompt')])).toEqual([
    'unknown teleport',
    'unknown Hologram',
  ]);
});

test('a generated image shows once', () => {
  const image = { status: 'generating', revised_prompt: 'A cat', result: 'AAAA' };
  const records = [
    event('image_generation_end', { ...image, call_id: 'g', saved_path: '/a/cat.png' }),
    response('image_generation_call', { ...image, id: 'g' }),
  ];
  expect(outline(records)).toEqual(['completed generate cat.png']);
});

test('a requested patch gives hunks without line numbers', () => {
  const body = [
    '*** Update File: a',
    '*** Move to: b',
    '-x',
    '',
    '@@ fn',
    '+y',
    '*** End of File',
    '*** Add File: c',
    '+z',
    '*** Delete File: d',
  ];
  expect(requestedChanges(`*** Begin Patch\n${body.join('\n')}\n*** End Patch\nEOF`)).toEqual([
    { kind: 'update', path: 'a', movedTo: 'b', diff: '@@\n-x\n \n@@\n+y\n' },
    { kind: 'add', path: 'c', diff: 'z\n' },
    { kind: 'delete', path: 'd' },
  ]);
});

test.each(['0.141.0', '0.177.4'])('the permissions of a %s thread can be read back', (version) => {
  const stated = recordsOf(`codex-${version}/approvals.rollout.jsonl`).flatMap((record) => permissionsOf(record) ?? []);
  expect(stated[0]?.sandboxPolicy).toEqual({ type: 'read-only' });
  expect(stated.at(-1)).toMatchObject({
    approvalPolicy: 'on-request',
    permissionProfile: { type: 'managed', network: 'restricted' },
  });
});
