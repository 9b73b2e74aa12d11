import { describe, expect, test } from 'vitest';
import { createRolloutDecoder } from '../../src/protocol/rollout/decode.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { updateAll } from '../../src/run/update.js';
import { eventsOf, outline, play } from './play.js';

const response = (payload: object): object => ({ type: 'response_item', payload });
const event = (payload: object): object => ({ type: 'event_msg', payload });
const script = (input: string, call_id = 'c'): object =>
  response({ type: 'custom_tool_call', name: 'exec', call_id, input: input.replaceAll('X(', 'tools.exec_command(') });
const told = (state: string, printed: unknown[], call_id = 'c'): object => {
  const texts = printed.map((each) => (typeof each === 'string' ? each : JSON.stringify(each)));
  const output = [`Script ${state}\nWall time 0.1 seconds\nOutput:\n`, ...texts].map((text) => ({ text }));
  return response({ type: 'custom_tool_call_output', call_id, output });
};
const ran = (cmd: string, exit_code = 0, more = {}): object =>
  event({
    type: 'item_completed',
    item: { type: 'CommandExecution', id: cmd, command: ['bash', '-lc', cmd], exit_code, ...more },
  });
const patchOf = (file: string): string =>
  `tools.apply_patch("*** Begin Patch\\n*** Update File: ${file}\\n@@\\n-a\\n+b\\n*** End Patch")`;

const LEGACY = event({ type: 'task_started', turn_id: 't' });
const CURRENT = { ...LEGACY, ordinal: 1 };
const END = event({ type: 'task_complete', turn_id: 't', last_agent_message: 'Done.' });

function running(records: object[]): string[] {
  const { active } = updateAll(EMPTY_RUN, eventsOf(records, createRolloutDecoder())).run;
  return active.map((cell) => (cell.kind === 'command' ? cell.command : cell.kind));
}

describe('where the calls inside are recorded', () => {
  test('a command starts once those before it have ended', () => {
    const records = [
      CURRENT,
      script('await Promise.all([X({cmd: "a"}), X({cmd: "b"})]); await X({cmd: "c"})'),
      ran('b'),
      ran('a'),
    ];
    expect([2, 3, 4].map((count) => running(records.slice(0, count)))).toEqual([['a', 'b'], ['a'], ['c']]);
  });

  test('a script that cannot be read shows while it runs, and then only its commands do', () => {
    const begun = [CURRENT, script('for (const cmd of load("all")) await X({cmd})')];
    expect(outline(begun)).toEqual(['unfinished script']);
    expect(outline([...begun, ran('a'), ran('b'), told('completed', [])])).toEqual([
      'completed 0 $ a',
      'completed 0 $ b',
    ]);
  });

  test('a patch that threw says why, and what would have followed it is not shown', () => {
    const error = 'Script error:\napply_patch verification failed: No lines in /p/b.js';
    const source = `await tools.update_plan({plan: [{step: "Fix", status: "pending"}]}); await ${patchOf('b.js')}; await X({cmd: "test"})`;
    expect(play([CURRENT, script(source), told('failed', [error])]).committed).toMatchObject([
      { kind: 'todo' },
      { kind: 'patch', status: 'failed', error: 'No lines in /p/b.js' },
    ]);
  });

  test('a failure that the script caught is found in what it printed', () => {
    const source = `try { await ${patchOf('b.js')} } catch (error) { text(String(error)) }`;
    const printed = ['apply_patch verification failed: No lines in /p/b.js'];
    expect(outline([CURRENT, script(source), told('completed', printed)])).toEqual(['failed patch update b.js']);
  });

  test('a late result goes to the command that was left running, and not to its namesake', () => {
    const left = [script('text(await X({cmd: "make"}))'), told('completed', [{ session_id: 7, output: '' }])];
    const again = [script('await X({cmd: "make"})', 'd'), ran('make', 2, { process_id: '7' })];
    const { committed } = play([CURRENT, ...left, ...again]);
    expect(committed).toMatchObject([{ exitCode: 2 }, { status: 'unfinished' }]);
    expect(committed[0]?.id).toBe(updateAll(EMPTY_RUN, eventsOf([CURRENT, ...left])).run.terminals[0]?.id);
  });

  test.each([
    [2, 'failed 2 $ make'],
    [137, 'interrupted - $ make'],
  ])('exit code %d after the turn is %s', (code, late) => {
    const records = [CURRENT, script('await X({cmd: "make"})'), told('completed', []), END, ran('make', code)];
    expect(outline(records)).toEqual(['background - $ make', late]);
    const { committed } = play(records);
    expect(committed.at(-1)).toMatchObject({ resultOf: committed[0]?.id });
  });

  test('a command that outlived an interrupt gets its result, unless it was killed', () => {
    const aborted = response({ type: 'custom_tool_call_output', call_id: 'c', output: 'aborted by user after 1s' });
    const records = [CURRENT, script('await X({cmd: "make"})'), aborted, event({ type: 'turn_aborted', turn_id: 't' })];
    expect(outline([...records, ran('make', 0, { process_id: '7' })]).at(-1)).toBe('completed 0 $ make');
    for (const killed of [-1, 1, 137])
      expect(outline([...records, ran('make', killed, { process_id: '7' })])).toEqual(outline(records));
  });

  test('an image that could not be made is one failure, with the reason that its script threw', () => {
    const failed = event({ type: 'item_completed', item: { type: 'ImageGeneration', id: 'i', status: 'failed' } });
    const records = [
      CURRENT,
      script('await tools.image_gen__imagegen({prompt: "A cat"})'),
      failed,
      told('failed', ['Script error:\nNo quota']),
    ];
    expect(play(records).committed).toMatchObject([{ kind: 'image', status: 'failed', error: 'No quota' }]);
  });

  test('a command that Codex ended for its use of the network is declined', () => {
    const aggregated_output = 'Network access to "example.com" was blocked: not allowed.';
    expect(outline([CURRENT, ran('curl', -1, { status: 'failed', aggregated_output })])).toEqual([
      `declined - $ curl > ${aggregated_output}`,
    ]);
  });
});

describe('where commands are not recorded', () => {
  const both = 'const [a, b] = await Promise.all([X({cmd: "a"}), X({cmd: "b"})]);';

  test.each<[string, unknown[], string[]]>([
    ['text(b.output); text(a.output)', ['B', 'A'], ['completed - $ a > A', 'completed - $ b > B']],
    [
      'text("Results"); text({a, b})',
      ['Results', { a: { exit_code: 1, output: 'A' }, b: { exit_code: 0, output: 'B' } }],
      ['failed 1 $ a > A', 'completed 0 $ b > B'],
    ],
    ['text(a.output + b.output)', ['AB'], ['completed - $ a', 'completed - $ b', 'completed script AB']],
    ['if (x) text(a.output); text(b.output)', ['B'], ['completed - $ a', 'completed - $ b', 'completed script B']],
  ])('%s gives each command only what is surely its own', (prints, printed, cells) => {
    expect(outline([LEGACY, script(both + prints), told('completed', printed)])).toEqual(cells);
  });

  test('a script that never ended may have got further than its first command', () => {
    expect(outline([LEGACY, script('await X({cmd: "a"}); await X({cmd: "b"})')])).toEqual([
      'unfinished - $ a',
      'unfinished script',
    ]);
  });

  test('a later look at a terminal ends its command', () => {
    const look = script('text(await tools.write_stdin({session_id: 7, chars: ""}))', 'd');
    const records = [
      LEGACY,
      script('text(await X({cmd: "make"}))'),
      told('completed', [{ session_id: 7, output: 'a' }]),
      look,
    ];
    expect(outline([...records, told('completed', [{ exit_code: 2, output: 'b' }], 'd')])).toEqual([
      'terminal make < ',
      'failed 2 $ make > ab',
    ]);
  });
});

test.each([
  ['Done. :codex-annotation{index="1"}\n\n::git-push{cwd="/a}" branch="b"}', 'Done.'],
  ['See :codex-file-citation{path="a.pdf" page="2"}.', 'See a.pdf.'],
  ['::code-comment{title="Off by one" body="Use <." file="a.c" start=4}', '- **Off by one** a.c:4 Use <.'],
  ['Keep `::git-push{a}`, a:hover{b} and\n```\n::git-push{}\n```', undefined],
])("the desktop app's directives in %j", (message, text = message) => {
  expect(play([event({ type: 'agent_message', message })]).committed).toMatchObject([{ text }]);
});
