import { readFileSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { type TestContext, test } from 'vitest';
import { answer } from '../support/answer.js';
import { CODEX, IS_OLDEST_CODEX } from '../support/paths.js';
import { openCli, openWorld } from '../support/session.js';
import { type ModelRequest, promptsIn, say } from '../support/steps.js';
import { type World, writeFiles } from '../support/world.js';

const echo = (request: ModelRequest) => [say(`Heard ${promptsIn(request).at(-1)}.`)];
const OPEN_WORKSPACE = [
  '-s',
  'workspace-write',
  '-c',
  'sandbox_workspace_write={network_access=true,writable_roots=["/var/tmp"]}',
];

async function saved(flags: string[], context: TestContext, sandbox?: 'read-only') {
  const world = await openWorld({ steps: echo, sandbox }, context);
  await execa(CODEX, ['exec', ...flags, 'one'], { cwd: world.cwd, env: world.env, extendEnv: false, input: '' });
  return world;
}

function lastTurn(world: World) {
  const lines = readFileSync(world.rollouts()[0] ?? '', 'utf8').split('\n');
  return JSON.parse(lines.findLast((line) => line.includes('"turn_context"')) ?? '').payload;
}

test.concurrent.for([
  [[], 'default_permissions=":read-only"', { sandbox_policy: { type: 'read-only' } }],
  [[], 'sandbox_mode="read-only"', { sandbox_policy: { type: 'read-only' } }],
  [[], 'approval_policy="on-request"', { approval_policy: 'on-request' }],
  [
    OPEN_WORKSPACE,
    'sandbox_workspace_write.network_access=false',
    { sandbox_policy: { network_access: false, writable_roots: ['/var/tmp'] } },
  ],
  [
    OPEN_WORKSPACE,
    'sandbox_workspace_write.exclude_slash_tmp=true',
    { sandbox_policy: { network_access: true, exclude_slash_tmp: true } },
  ],
] as const)('resume applies -c $1', async ([before, setting, expected], context) => {
  const world = await saved([...before], context);
  await openCli(world, ['resume', '--last', '-c', setting, 'two'], context).waitFor('Heard two.');
  context.expect(lastTurn(world)).toMatchObject(expected);
});

test.concurrent('resume refuses by name a setting that would narrow nothing', async (context) => {
  const world = await saved([], context);
  const terminal = openCli(
    world,
    ['resume', '--last', '-c', 'sandbox_workspace_write.network_access=false', 'two'],
    context,
    { cols: 300 },
  );
  context.expect((await terminal.exited).exitCode).toBe(2);
  context
    .expect(terminal.text())
    .toMatch(/This was not sent:\ntwo\n.*`sandbox_workspace_write.network_access` would not apply/);
  context.expect(world.model.requests).toHaveLength(1);
});

test.concurrent("an older release's thread is not resumed wider than the configuration unasked", async (context) => {
  const world = await saved(['-s', 'danger-full-access'], context, 'read-only');
  const [rollout = ''] = world.rollouts();
  writeFileSync(rollout, readFileSync(rollout, 'utf8').replace('"cli_version":"0.177.4"', '"cli_version":"0.141.0"'));
  const terminal = openCli(world, ['resume', '--last', 'two'], context);
  await answer(terminal, /wider permissions.*Read Only.*Full Access/s, '1');
  await terminal.waitFor('Heard two.');
  context.expect(lastTurn(world).sandbox_policy.type).toBe('read-only');
});

test.skipIf(IS_OLDEST_CODEX).concurrent('a profile with its own provider finds its threads', async (context) => {
  const world = await openWorld({ steps: echo, chatgpt: false }, context);
  const provider = `[model_providers.own]\nname = "own"\nbase_url = "${world.model.url}/v1"\nwire_api = "responses"`;
  writeFiles(world.codexHome, { 'work.config.toml': `model_provider = "own"\n${provider}` });
  const first = openCli(world, ['-p', 'work', 'one'], context);
  await first.waitFor((screen) => screen.includes('Heard one.') && !screen.includes('esc to interrupt'));
  first.submit('/new');
  first.submit('/resume');
  await first.waitFor(/Resume a previous session.*one/s);
  first.press('\r');
  await first.waitFor((screen) => screen.split('Heard one.').length === 3);
  first.submit('two');
  await first.waitFor('Heard two.');
  context.expect(world.model.requests.map(promptsIn).at(-1)).toEqual(['one', 'two']);
});
