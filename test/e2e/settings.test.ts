import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openCli, openSession, openSharedServer, openWorld } from '../support/session.js';
import { call, gate, patch, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { idleAfter, walk } from '../support/walk.js';
import { mcpConfig, type World } from '../support/world.js';

const recent = test.skipIf(IS_OLDEST_CODEX).concurrent;
const configOf = (world: World) => fs.readFileSync(path.join(world.codexHome, 'config.toml'), 'utf8');
const TITLE = [say('{"title":"Fix\\u001b[2J the\\nsum"}')];

test.concurrent.for([false, ...(IS_OLDEST_CODEX ? [] : [true])])(
  'a model chosen during a turn holds from when it says, for this session only (step switching: %s)',
  async (switches, context) => {
    const steps = [[gate('held'), run('true')], [say('One.')], [say('Two.')]];
    const features = switches ? 'step_model_switching = true' : '';
    const { terminal, world } = await openSession({ steps, features, prompt: 'Go' }, context);
    await world.model.reached('held');
    const before = configOf(world);
    await walk(terminal, [
      ['/model', '› 1. '],
      [KEY.down, '› 2. '],
      [KEY.enter, 'Press s to use it for this session only'],
      ['s', `from the next ${switches ? 'step of this turn' : 'turn'}`],
    ]);
    world.model.open('held');
    await terminal.waitFor(idleAfter('One.'));
    terminal.submit('More');
    await terminal.waitFor('Two.');
    const models = world.model.requests.map(({ model }) => model);
    context.expect(models.map((model) => model !== models[0])).toEqual([false, switches, true]);
    context.expect(configOf(world)).toBe(before);
  },
);

test.concurrent('permissions chosen during a turn hold from the next, as it says', async (context) => {
  const steps = [[gate('held'), run('touch first')], [say('One.')], [run('touch second')], [say('Two.')]];
  const { terminal, world } = await openSession({ steps, prompt: 'Go' }, context);
  await world.model.reached('held');
  await walk(terminal, [
    ['/permissions', 'Full Access (current)'],
    ['4', 'Read Only from the next turn.'],
  ]);
  world.model.open('held');
  await terminal.waitFor(idleAfter('One.'));
  terminal.submit('More');
  await terminal.waitFor(idleAfter('Two.'));
  context.expect(['first', 'second'].map((name) => fs.existsSync(path.join(world.cwd, name)))).toEqual([true, false]);
  await walk(terminal, [
    ['/permissions', 'Read Only (current)'],
    ['3', 'Enable full access?'],
    ['1', 'This choice will be remembered.'],
    [KEY.enter, 'Permissions updated to Full Access'],
  ]);
});

recent('a running turn takes a new reviewer', async (context) => {
  const steps = [
    [gate('held'), run('true')],
    [run('touch made', { sandbox_permissions: 'require_escalated', justification: 'Needed' })],
  ];
  const options = {
    steps,
    sandbox: 'workspace-write',
    approval: 'on-request',
    args: ['--approve-for-me'],
    prompt: 'Go',
    cols: 160,
  } as const;
  const { terminal, world } = await openSession(options, context);
  await world.model.reached('held');
  await walk(terminal, [
    ['/permissions', 'Approve for me (current)'],
    ['1', 'from its next step requests go to you.'],
  ]);
  world.model.open('held');
  await terminal.waitFor('Would you like to run the following command?');
});

test.concurrent("modes that an administrator forbids are left out, and the user's profiles are offered", async (context) => {
  const requirements =
    'allowed_sandbox_modes = ["read-only", "workspace-write"]\nallowed_approvals_reviewers = ["user"]';
  const config = '[permissions.careful]\ndescription = "Looks only"\nextends = ":read-only"';
  const options = {
    chatgpt: { requirements },
    config,
    settings: 'default_permissions = ":workspace"',
    approval: 'on-request',
  };
  const { terminal } = await openSession({ ...options, sandbox: 'workspace-write', rows: 50 }, context);
  await walk(terminal, [
    ['/permissions', /administrator forbids.*1\. Ask for approval.*2\. Read Only.*3\. careful +Looks only/s],
  ]);
  context.expect(terminal.visible()).not.toMatch(/Full Access|Approve for me/);
  await walk(terminal, [
    ['3', 'Permissions updated to careful'],
    ['/status', 'Profile careful'],
    ['/permissions', '› 3. careful (current)'],
  ]);
});

recent('a thread gets a title after its first response, from a helper that can run nothing', async (context) => {
  const options = { steps: [[gate('held'), say('One.')], [say('Two.')]], title: TITLE, config: mcpConfig() };
  const { terminal, world } = await openSession({ ...options, prompt: 'The sum is wrong' }, context);
  await world.model.reached('held');
  context.expect(world.model.titleRequests).toEqual([]);
  world.model.open('held');
  await context.expect.poll(() => terminal.stats.title).toMatch(/^Fix.* the sum · demo$/);
  terminal.submit('More');
  await terminal.waitFor(idleAfter('Two.'));
  const [request, ...others] = world.model.titleRequests;
  context.expect(JSON.stringify(request?.input)).toContain('The sum is wrong');
  context.expect(JSON.stringify(request)).not.toMatch(/(?:"name":"|### `)(?:exec_command|mcp__|spawn_agent|web__)/);
  context.expect([others, world.rollouts().length]).toEqual([[], 1]);
  context.expect(terminal.text()).not.toContain('title');
});

recent('the helper that writes a title cannot change a file, even beside Full Access', async (context) => {
  const title = [patch('*** Add File: made.txt\n+made')];
  const { world } = await openSession({ steps: [[say('One.')]], title, prompt: 'Go' }, context);
  await context.expect.poll(() => world.model.titleRequests.length).toBeGreaterThan(1);
  context.expect(fs.existsSync(path.join(world.cwd, 'made.txt'))).toBe(false);
});

recent('a name given while the title is being written stays', async (context) => {
  const world = await openWorld({ steps: [[say('One.')]], title: [gate('title'), ...TITLE] }, context);
  const other = await (await openSharedServer(world, context)).connect();
  const terminal = openCli(world, ['Go'], context);
  await world.model.reached('title');
  await walk(terminal, [['/rename Mine', 'Session renamed']]);
  const idleCount = () => other.seen.filter(({ params }) => JSON.stringify(params).includes('"idle"')).length;
  const before = idleCount();
  world.model.open('title');
  await context.expect.poll(idleCount).toBeGreaterThan(before);
  await walk(terminal, [['/status', /Thread name: +Mine/]]);
  context.expect(terminal.stats.title).toBe('Mine · demo');
});

test.concurrent("tui.status_line and tui.terminal_title show Codex's items, and can be edited", async (context) => {
  const tui = `status_line = ["run-state", "git-branch", "branch-changes", "five-hour-limit", "used-tokens", "permissions", "daybreak"]
terminal_title = ["app-name", "project", "git-branch"]`;
  const steps = [
    [run('git checkout -qb topic && echo x >> math.ts && git -c user.name=a -c user.email=a@b.invalid commit -qam x')],
    [say('Done.')],
  ];
  const options = {
    tui,
    steps,
    chatgpt: {},
    args: ['-C', 'src'],
    cols: 120,
    ready: 'Ready · main · No changes · 5h 90% left · Full Access',
  };
  const { terminal, world } = await openSession(options, context);
  await terminal.waitFor('cannot show: daybreak.');
  terminal.submit('Go');
  await terminal.waitFor('Ready · topic · +1 -0 · 5h 90% left · 2.16K used · Full Access');
  await context.expect.poll(() => terminal.stats.title).toBe('codex-ink · demo · topic');
  await walk(terminal, [
    ['/statusline', '› [ ] model-with-reasoning'],
    [KEY.enter, '› [x] model-with-reasoning'],
    [KEY.esc, /Full Access · gpt-/],
  ]);
  context.expect(configOf(world)).toContain('"daybreak", "model-with-reasoning"]');
});

test.concurrent('an empty tui.terminal_title leaves the title alone', async (context) => {
  const { terminal } = await openSession(
    { tui: 'terminal_title = []', steps: [[say('Done.')]], prompt: 'Go' },
    context,
  );
  await terminal.waitFor('Done.');
  context.expect(terminal.raw).not.toContain('\x1b]0;');
});

test.concurrent("Plan mode's questions and plans raise the kind of notification that Codex names", async (context) => {
  const options = [
    { label: 'A', description: 'a' },
    { label: 'B', description: 'b' },
  ];
  const steps = [
    [call('request_user_input', { questions: [{ id: 'q', header: 'Kind', question: 'Which kind?', options }] })],
  ];
  const tui = 'notifications = ["plan-mode-prompt"]\nnotification_condition = "always"\nnotification_method = "osc9"';
  const { terminal } = await openSession({ steps, tui, prompt: '/plan Think' }, context);
  await terminal.waitFor('Which kind?');
  context.expect(terminal.raw).toContain('\x1b]9;Codex: ');
});

test.concurrent('a slow /mcp says that it is loading, during a turn too', async (context) => {
  const config =
    '[mcp_servers.slow]\ncommand = "sh"\nargs = ["-c", "test -e $HOME/slow && sleep 5"]\nstartup_timeout_sec = 60';
  const { terminal, world } = await openSession(
    { config, gatedSleep: true, steps: [[gate('held')]], prompt: 'Go' },
    context,
  );
  await world.model.reached('held');
  fs.writeFileSync(path.join(world.root, 'slow'), '');
  await walk(terminal, [['/mcp', /Loading MCP servers \(.*esc to interrupt/]]);
  world.wake(5);
  await terminal.waitFor(/MCP Tools.*Working/s);
});

test.concurrent('/usage, /experimental, /warnings and /rollout answer', async (context) => {
  const { terminal, world } = await openSession(
    { chatgpt: { usedPercent: 97 }, steps: [[say('Done.')]], prompt: 'Go', cols: 200, rows: 50 },
    context,
  );
  await terminal.waitFor(idleAfter('Done.'));
  await walk(terminal, [
    ['/usage', /5h limit: +3% left.*2026-06-01: +42K tokens.*All time: +2.5M tokens/s],
    ['/rollout', world.rollouts()[0] ?? 'a rollout'],
    ['/warnings', (visible) => visible.includes('3% of your 5h limit') && !visible.includes('Done.')],
    ['q', 'Ask Codex'],
    ['/experimental', 'Experimental features'],
  ]);
  terminal.paste('Prevent sleep');
  await terminal.waitFor('› [ ] Prevent sleep');
  await walk(terminal, [[KEY.enter, '› [x] Prevent sleep']]);
  context.expect(configOf(world)).toContain('prevent_idle_sleep = true');
});
