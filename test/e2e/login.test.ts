import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { test } from 'vitest';
import { answer } from '../support/answer.js';
import { startOauthMcpServer } from '../support/oauth-mcp-server.js';
import { IS_OLDEST_CODEX } from '../support/paths.js';
import { openCli, openSession, openSharedServer, openWorld } from '../support/session.js';
import { httpError, promptsIn, say } from '../support/steps.js';
import { KEY } from '../support/terminal.js';
import { walk } from '../support/walk.js';
import { type World, writeFiles } from '../support/world.js';

const LOGIN = 'Log in to Codex';
const SECRET = 'sk-proj-Zq81xW7vT3n2Ky';
const LOGGED_OUT = { chatgpt: { loggedIn: false }, steps: [[say('Welcome.')]], ready: LOGIN, rows: 50 } as const;
/** Codex's own port for the end of a browser login. It would call off another program's login there. */
const CALLBACK_PORT = 1455;

/** Codex 0.141.0 cannot be told to log in against the stand-in, and has no shared server. */
const recent = test.skipIf(IS_OLDEST_CODEX).concurrent;

const read = (world: World, name: string) => {
  const file = path.join(world.codexHome, name);
  return fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
};

/** Stands in for the desktop's browser, and notes what it was asked to open. */
function fakeBrowser(world: World): Record<string, string> {
  const script = '#!/bin/sh\nprintf %s "$1" > "$CODEX_HOME/opened"\n';
  writeFiles(world.root, { 'bin/xdg-open': script, 'bin/open': script }, 0o755);
  return { DISPLAY: 'none' };
}

recent('a device code logs in, and the prompt and the draft wait for it', async (context) => {
  const { terminal, world } = await openSession({ ...LOGGED_OUT, args: ['Hello'] }, context);
  await answer(terminal, LOGIN, '2');
  await terminal.waitFor(/https:\/\/127.0.0.1:\d+\/codex\/device.*TEST-CODE/s);
  terminal.press(KEY.esc);
  await terminal.waitFor(LOGIN);
  terminal.paste('and later');
  await answer(terminal, '› and later', KEY.shiftTab, KEY.down, KEY.enter);
  await terminal.waitFor('TEST-CODE');
  world.chatgpt?.approveLogin();
  await terminal.waitFor(/Logged in as dev@example.invalid.*Welcome\..*› and later/s);
  context.expect(world.model.requests.map(promptsIn)).toEqual([['Hello']]);
});

recent('a browser login shows and opens its address, and can be cancelled', async (context) => {
  const probe = net.createServer().listen(CALLBACK_PORT, '127.0.0.1');
  await once(probe, 'listening').catch(() => context.skip('The port is in use.'));
  await once(probe.close(), 'close');
  const world = await openWorld(LOGGED_OUT, context);
  const terminal = openCli(world, ['Hello'], context, { env: fakeBrowser(world) });
  await answer(terminal, LOGIN, KEY.enter);
  await terminal.waitFor('Copy the address');
  await context.expect.poll(() => read(world, 'opened')).toContain('/oauth/authorize');
  context.expect(terminal.visible().replaceAll('\n', '')).toContain(read(world, 'opened'));
  fs.rmSync(path.join(world.codexHome, 'opened'));
  terminal.press(KEY.esc);
  await answer(terminal, LOGIN, KEY.enter);
  await context.expect.poll(() => read(world, 'opened')).toContain('state=');
  const query = new URL(read(world, 'opened')).searchParams;
  const callback = `http://127.0.0.1:${CALLBACK_PORT}/auth/callback?code=code&state=${query.get('state')}`;
  const { headers } = await fetch(callback, { redirect: 'manual' });
  const { pathname, search } = new URL(headers.get('location') ?? '');
  await fetch(`http://127.0.0.1:${CALLBACK_PORT}${pathname}${search}`, { redirect: 'manual' });
  await terminal.waitFor(/Logged in as.*Welcome\./s);
});

test.concurrent.for(['in its field', 'pasted at the list', 'typed at the list', 'pasted at launch'])(
  'a key that is %s is saved, and never shown or kept',
  async (how, context) => {
    const world = await openWorld(LOGGED_OUT, context);
    const terminal = openCli(world, ['Hello'], context);
    await terminal.waitFor(how === 'pasted at launch' ? '›' : LOGIN);
    if (how === 'in its field') {
      await answer(terminal, LOGIN, '3');
      await terminal.waitFor('OpenAI API key');
    }
    if (how === 'typed at the list') await answer(terminal, LOGIN, ...SECRET);
    else terminal.paste(`${SECRET}\n`);
    await terminal.waitFor(`▌ ${'*'.repeat(SECRET.length)}\n`);
    terminal.press(KEY.enter);
    await terminal.waitFor(/Logged in with an API key.*Welcome\..*Ask Codex/s);
    terminal.submit('/quit');
    await terminal.exited;
    context.expect(JSON.parse(read(world, 'auth.json')).OPENAI_API_KEY).toBe(SECRET);
    context
      .expect(terminal.raw + read(world, 'history.jsonl') + JSON.stringify(world.model.requests))
      .not.toMatch(/sk-proj|Zq81/);
  },
);

test.concurrent('a way that is forbidden is not offered, and leaving keeps the prompt but no key', async (context) => {
  const options = { ...LOGGED_OUT, settings: 'forced_login_method = "chatgpt"', args: ['Hello'] };
  const { terminal, world } = await openSession(options, context);
  context.expect(terminal.visible()).not.toContain('API key');
  terminal.paste(SECRET);
  await answer(terminal, 'the one that you entered was dropped', KEY.esc);
  await terminal.exited;
  context.expect(terminal.text()).toMatch(/This was not sent:\nHello/);
  context.expect(terminal.raw + read(world, 'history.jsonl') + read(world, 'auth.json')).not.toMatch(/sk-proj|Zq81/);
});

test.concurrent('text that only looks like a key reaches the draft of a user who is logged in', async (context) => {
  const { terminal } = await openSession({ ready: '›' }, context);
  terminal.paste('Try sk-learn');
  terminal.paste(' here');
  await terminal.waitFor('› Try sk-learn here');
});

recent('an expired login leads to the dialog, and the thread carries on', async (context) => {
  const { terminal, world } = await openSession({ chatgpt: {}, steps: [[say('Renewed.')]], rows: 50 }, context);
  world.chatgpt?.expireLogin();
  terminal.submit('Hello');
  await answer(terminal, 'Your login has expired', '2');
  await terminal.waitFor('TEST-CODE');
  world.chatgpt?.approveLogin();
  await terminal.waitFor('Logged in as');
  terminal.submit('Again');
  await terminal.waitFor('Renewed.');
});

test.concurrent('a key that the model refuses leads to the dialog', async (context) => {
  const world = await openWorld({ ...LOGGED_OUT, steps: () => [httpError(401, 'Incorrect API key')] }, context);
  writeFiles(world.codexHome, { 'auth.json': '{"auth_mode":"apikey","OPENAI_API_KEY":"sk-wrong"}' });
  await openCli(world, ['Hello'], context).waitFor('or was refused');
});

recent("on the shared server, one client's logout and login reach another", async (context) => {
  const world = await openWorld({ steps: [[say('Back.')]] }, context);
  await openSharedServer(world, context);
  const [first, second] = [openCli(world, [], context), openCli(world, [], context)];
  await Promise.all([first.waitFor(/gpt-\d/), second.waitFor(/gpt-\d/)]);
  await walk(first, [
    ['/logout', /Every client of it is logged out.*› 1\. No/s],
    ['2', '› 2. Yes'],
    [KEY.enter, 'Logged out.'],
  ]);
  await second.waitFor('Codex has been logged out.');
  await answer(first, LOGIN, KEY.esc);
  await first.waitFor('Use /login');
  await walk(first, [
    ['/login', LOGIN],
    ['3', 'OpenAI API key'],
  ]);
  first.press(KEY.esc);
  await first.waitFor(LOGIN);
  await walk(first, [
    [KEY.esc, 'Ask Codex'],
    ['s', '› s'],
  ]);
  first.paste(SECRET.slice(1));
  await first.waitFor(`▌ ${'*'.repeat(SECRET.length)}\n`);
  first.press(KEY.enter);
  await second.waitFor('Logged in with an API key.');
  second.submit('Hello');
  await second.waitFor('Back.');
});

recent('a remote server is logged in to by device code first', async (context) => {
  const world = await openWorld(LOGGED_OUT, context);
  const { address } = await openSharedServer(world, context, 'token');
  const terminal = openCli(world, ['--remote', address, '--remote-auth-token-env', 'T', 'Hello'], context, {
    env: { T: 'token' },
  });
  await answer(terminal, /saved on the remote server.*› 1\. Sign in with a device code/s, KEY.enter);
  await terminal.waitFor('TEST-CODE');
  world.chatgpt?.approveLogin();
  await terminal.waitFor('Welcome.');
});

test.concurrent("/mcp login gives a server's tools", async (context) => {
  const server = await startOauthMcpServer();
  context.onTestFinished(server.close);
  const settings = 'mcp_oauth_credentials_store = "file"';
  const world = await openWorld({ settings, config: `[mcp_servers.wiki]\nurl = "${server.url}"` }, context);
  const terminal = openCli(world, [], context, { env: fakeBrowser(world) });
  await terminal.waitFor(/⚠ .*`\/mcp\s+login\s+wiki`/s);
  await walk(terminal, [
    ['/mcp login nope', /■ .*nope/],
    ['/mcp', 'Not logged in (/mcp login wiki)'],
    ['/mcp login wiki', 'Copy the address'],
  ]);
  await context.expect.poll(() => read(world, 'opened')).toContain('/authorize');
  await fetch(read(world, 'opened'));
  await terminal.waitFor('Logged in to the MCP server wiki.');
  await walk(terminal, [['/mcp', /Auth: OAuth\s+• Tools: private_search/]]);
});
