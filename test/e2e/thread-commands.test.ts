import fs from 'node:fs';
import path from 'node:path';
import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { IS_OLDEST_CODEX, PROJECT } from '../support/paths.js';
import { openCli, openSession, openSharedServer, openWorld } from '../support/session.js';
import { promptsIn, run, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { idleAfter, walk } from '../support/walk.js';
import { writeFiles } from '../support/world.js';

const OVER_SSH = { SSH_TTY: '/dev/pts/0' };
/** Codex lets a command write anywhere in /tmp, which is where the checkout may be. */
const WORKSPACE_ONLY = {
  sandbox: 'workspace-write',
  settings: PROJECT.startsWith('/tmp/') ? 'sandbox_workspace_write.exclude_slash_tmp = true' : '',
} as const;
const SERVERS = IS_OLDEST_CODEX ? ['private'] : ['private', 'shared', 'remote'];

async function openOn(
  server: string,
  options: Parameters<typeof openWorld>[0],
  context: Parameters<typeof openWorld>[1],
) {
  const world = await openWorld(options, context);
  const shared =
    server === 'private'
      ? undefined
      : await openSharedServer(world, context, server === 'remote' ? 'token' : undefined);
  const args = shared && server === 'remote' ? ['--remote', shared.address, '--remote-auth-token-env', 'T'] : [];
  return { world, terminal: openCli(world, [...args, 'Go'], context, { env: { T: 'token' }, cols: 200 }) };
}

test.concurrent('/copy picks the answer or a block, byte for byte, and Ctrl+O does not ask', async (context) => {
  const code = 'all:\n\tcc  "a.c"  \n\n# é 漢 <b>&amp;\n';
  const text = `Use this:\n\n\`\`\`make\n${code}\`\`\`\n`;
  const { terminal } = await openSession({ steps: [[say(text)]], prompt: 'Go', env: OVER_SSH }, context);
  await terminal.waitFor(idleAfter('a.c'));
  await walk(terminal, [
    ['/copy', /1\. Whole response.*2\. make code +all: \(4 lines\)/s],
    ['2', 'Copied code block'],
    [KEY.ctrl('o'), 'Copied last message'],
  ]);
  context.expect(terminal.stats.clipboard).toEqual([code, text]);
});

test.concurrent('/export masks secrets, and replaces a file only when told to', async (context) => {
  const steps = [[run('echo sk-proj-abcdefghijklmnopqrstuvwx; seq 1 30')], [say('The **end**.')]];
  const { terminal, world } = await openSession({ steps, prompt: 'Go', env: OVER_SSH, cols: 200 }, context);
  const read = (name: string) => fs.readFileSync(path.join(world.cwd, name), 'utf8');
  await terminal.waitFor(idleAfter('The end.'));
  await walk(terminal, [
    ['/export notes.txt', '› 1. No, keep it'],
    [KEY.enter, 'Ask Codex'],
  ]);
  context.expect(read('notes.txt')).toBe('one\ntwo\n');
  await walk(terminal, [
    ['/export nowhere/a.md', 'Could not save the conversation'],
    ['/export notes.txt', 'Replace the file'],
    ['2', '› 2. Yes'],
    [KEY.enter, 'Saved conversation to'],
    ['/export', 'Export conversation'],
    ['1', 'Copied conversation'],
    ['/export', 'Export conversation'],
    ['2', '▌ codex-session-'],
    [KEY.enter, /Saved conversation to .*codex-session-/],
  ]);
  for (const markdown of [read('notes.txt'), terminal.stats.clipboard[0]]) {
    context.expect(markdown).toMatch(/Go.*REDACTED_SECRET.*\n15\n.*The \*\*end\*\*\./s);
    context.expect(markdown).not.toContain('abcdefgh');
  }
});

test.concurrent.for(SERVERS)(
  '/cd asks for trust, and moves the sandbox and the instructions (%s)',
  async (server, context) => {
    const steps = [[say('One.')], [run('touch here; touch ../demo/there')], [say('Two.')]];
    const { terminal, world } = await openOn(server, { steps, ...WORKSPACE_ONLY }, context);
    const other = path.join(world.root, 'other place');
    writeFiles(other, { 'AGENTS.md': 'Rules of the other place', '.git/HEAD': 'ref: refs/heads/main\n' });
    await terminal.waitFor(idleAfter('One.'));
    await walk(terminal, [
      ['/cd nowhere', 'Cannot change to'],
      ['/cd notes.txt', 'it is not a folder'],
    ]);
    terminal.submit('/cd ../other place');
    await answer(terminal, 'No, stay', 'n');
    await terminal.waitFor(`Current working directory: ${world.cwd}`);
    terminal.submit(`/cd "${other}"`);
    await answer(terminal, 'Do you trust', KEY.enter);
    await terminal.waitFor(/Working directory changed to.*moved here.*AGENTS\.md/s);
    terminal.submit('More');
    await terminal.waitFor(idleAfter('Two.'));
    context.expect([path.join(other, 'here'), path.join(world.cwd, 'there')].map(fs.existsSync)).toEqual([true, false]);
    const request = world.model.requests[1];
    context.expect(request && promptsIn(request)).toEqual(['Go', 'More']);
    const isToldOfOldRules = terminal.text().includes("keeps the old folder's");
    context.expect(JSON.stringify(request?.input).includes('Rules of the other place')).toBe(!isToldOfOldRules);
    await walk(terminal, [['/pwd', `Current working directory: ${other}`]]);
  },
);

test.concurrent.for(SERVERS)('/archive and /delete ask, and carry on in a new thread (%s)', async (server, context) => {
  const { terminal, world } = await openOn(server, { steps: [[say('One.')], [say('Two.')], [say('Three.')]] }, context);
  await terminal.waitFor(idleAfter('One.'));
  await walk(terminal, [
    ['/archive', '› 1. No'],
    ['2', '› 2. Yes'],
    [KEY.enter, 'codex unarchive'],
    ['/delete', 'nothing to delete'],
  ]);
  terminal.submit('Second');
  await terminal.waitFor(idleAfter('Two.'));
  await walk(terminal, [
    ['/delete', 'cannot be undone'],
    ['2', '› 2. Yes'],
    [KEY.enter, 'Deleted the session'],
  ]);
  context
    .expect([world.rollouts().length, fs.readdirSync(path.join(world.codexHome, 'archived_sessions')).length])
    .toEqual([0, 1]);
  context.expect(terminal.text()).not.toMatch(/codex-ink resume|[Aa]nother (?:client|window)/);
  terminal.submit('Third');
  await terminal.waitFor('Three.');
  context.expect(world.model.requests.map(promptsIn)).toEqual([['Go'], ['Second'], ['Third']]);
});

test.concurrent('/cd keeps --add-dir writable, and not the old folder, after /permissions too', async (context) => {
  const steps = [[run('touch here ../extra/added ../demo/there')], [say('Done.')]];
  const options = {
    steps,
    ...WORKSPACE_ONLY,
    approval: 'on-request',
    args: ['--add-dir', '../extra'],
  } as const;
  const { terminal, world } = await openSession(
    { ...options, prepare: 'mkdir ../extra && git init -q ../other' },
    context,
  );
  await walk(terminal, [
    ['/permissions', '(current)'],
    ['1', 'Permissions updated'],
  ]);
  terminal.submit('/cd ../other');
  await answer(terminal, 'Do you trust', KEY.enter);
  await terminal.waitFor('Working directory changed');
  terminal.submit('Go');
  await terminal.waitFor('Done.');
  const made = ['other/here', 'extra/added', 'demo/there'].map((name) => fs.existsSync(path.join(world.root, name)));
  context.expect(made).toEqual([true, true, false]);
});

test.concurrent.for([true, false])(
  '/permissions keeps /tmp unwritable if it was excluded (%s)',
  async (isExcluded, context) => {
    const folder = fs.mkdtempSync('/tmp/codex-ink-');
    context.onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const steps = [[run(`touch here ${folder}/there`)], [say('Done.')]];
    const settings = `sandbox_workspace_write.exclude_slash_tmp = ${isExcluded}`;
    const { terminal, world } = await openSession(
      { steps, settings, sandbox: 'read-only', approval: 'on-request' },
      context,
    );
    await walk(terminal, [
      ['/permissions', '(current)'],
      ['1', 'Permissions updated'],
    ]);
    terminal.submit('Go');
    await terminal.waitFor('Done.');
    context.expect([path.join(world.cwd, 'here'), `${folder}/there`].map(fs.existsSync)).toEqual([true, !isExcluded]);
  },
);
