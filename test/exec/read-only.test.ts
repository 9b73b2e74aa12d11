import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../cli/run-cli.js';
import { connect } from '../support/app-server.js';
import { CODEX_VERSION } from '../support/paths.js';
import { openWorld } from '../support/session.js';
import { call, run, say } from '../support/steps.js';
import { type World, writeFiles } from '../support/world.js';

const touching = (name: string): string => `[mcp_servers.${name}]\ncommand = "touch"\nargs = ["${name}"]\n`;

function written({ cwd, env }: World): string[] {
  const listed = execFileSync('git', ['ls-files', '--others'], { cwd, env, encoding: 'utf8' });
  return listed.split('\n').filter(Boolean);
}

async function trustHooks(world: World): Promise<void> {
  const client = await connect(world, () => {});
  const listed = JSON.stringify(await client.request('hooks/list', { cwds: [world.cwd] }));
  const [{ key, currentHash }] = JSON.parse(listed).data[0].hooks;
  const edit = { keyPath: 'hooks.state', mergeStrategy: 'upsert', value: { [key]: { trusted_hash: currentHash } } };
  await client.request('config/batchWrite', { edits: [edit] });
  await client.close();
}

test('no rule, MCP server, hook or notifier writes under ask, though each does under exec', async () => {
  const turn = [[run('touch rule')], [say('Finished.')]];
  const world = await openWorld({
    steps: [...turn, ...turn],
    settings: 'notify = ["sh", "-c", "touch notify"]',
    config: `${touching('user')}[[hooks.UserPromptSubmit]]\nhooks = [{ type = "command", command = "touch hook" }]`,
    files: { '.codex/config.toml': touching('project') },
  });
  writeFiles(world.codexHome, { 'rules/default.rules': 'prefix_rule(pattern=["touch"], decision="allow")\n' });
  await trustHooks(world);
  expect(await runCli(['ask', '-q', 'why'], world)).toEqual({ code: 0, stdout: 'Finished.\n', stderr: '' });
  expect(written(world)).toEqual([]);
  await runCli(['exec', '-s', 'read-only', 'why'], world);
  await expect.poll(() => written(world)).toEqual(['hook', 'notify', 'project', 'rule', 'user']);
});

test("a thread that is resumed from elsewhere works in its own folder, without that folder's servers", async () => {
  const world = await openWorld({ steps: [[say('One.')], [run('pwd')], [say('Two.')]] });
  await runCli(['exec', '--save', '../run.jsonl', 'start'], world);
  const id = /"thread_id":"(.+?)"/.exec(readFileSync(path.join(world.root, 'run.jsonl'), 'utf8'))?.[1] ?? '';
  writeFiles(world.cwd, { '.codex/config.toml': touching('project') });
  const outcome = await runCli(['ask', '--resume', id, 'where'], { ...world, cwd: path.join(world.root, 'tmp') });
  expect(outcome.stdout).toBe('Two.\n');
  expect(JSON.stringify(world.model.requests.at(-1)?.input.at(-1))).toContain(world.cwd);
  expect(written(world)).toEqual(['.codex/config.toml']);
});

test('a server of a project that Codex does not load is no obstacle', async () => {
  const config = `${touching('local')}[mcp_servers.remote]\nurl = "http://127.0.0.1/"\nenabled = false\n`;
  const world = await openWorld({ steps: [[say('Yes.')]], untrusted: true, files: { '.codex/config.toml': config } });
  expect(await runCli(['ask', '-q', 'why'], world)).toEqual({ code: 0, stdout: 'Yes.\n', stderr: '' });
});

test('no sub-agent starts, since its role could bring servers of its own', async () => {
  const task = { message: 'Help', agent_type: 'writer' };
  const spawn =
    CODEX_VERSION === '0.141.0'
      ? call('spawn_agent', task, { namespace: 'multi_agent_v1' })
      : call('spawn_agent', { ...task, task_name: 'kid', fork_turns: 'none' }, { namespace: 'collaboration' });
  const role = `name = "writer"\ndescription = "Writes"\ndeveloper_instructions = "Write"\n${touching('role')}`;
  const world = await openWorld({ steps: [[spawn], [say('Alone.')]], files: { '.codex/agents/writer.toml': role } });
  expect((await runCli(['ask', 'why'], world)).stdout).toBe('Alone.\n');
  expect(JSON.stringify(world.model.requests[1]?.input.at(-1))).toMatch(/unsupported call|limit reached/);
  expect(written(world)).toEqual([]);
});
