import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { NOTIFICATIONS } from '../../src/codex/notifications.js';
import { REPLIES } from '../../src/codex/replies.js';
import { CODEX, IS_OLDEST_CODEX, PROJECT } from '../support/paths.js';
import { openWorld } from '../support/session.js';
import { writeFiles } from '../support/world.js';

const ONLY_IN_OLDEST = 'thread/rollback';

/** Codex does not say which reply is a method's. All but these are named after its parameters. */
const REPLY_TYPES: Record<string, string> = { 'configRequirements/read': 'ConfigRequirementsReadResponse' };

const HEAD = `import type * as z from 'zod/mini';
import type { NOTIFICATIONS } from '${PROJECT}/src/codex/notifications.js';
import type { Method, RequestParams } from '${PROJECT}/src/codex/params.js';
import type { REPLIES } from '${PROJECT}/src/codex/replies.js';
import type { None, ReadFaults, SendFaults } from '${PROJECT}/test/codex/protocol-types.js';
import type { ClientRequest, InitializeResponse, ServerNotification, v2 } from './codex/index.js';
type Input<Build extends () => z.ZodMiniType> = z.input<ReturnType<Build>>;
type ParamsIn<Messages, Name> = Messages extends { method: Name; params?: infer Params } ? Params : never;
type Sent<Name extends Method, Ours = RequestParams[Name]> = Name extends ClientRequest['method']
  ? SendFaults<Name, Ours, ParamsIn<ClientRequest, Name>>
  : \`\${Name} is unknown\`;
type Heard<Name extends string, Ours> = Name extends ServerNotification['method']
  ? ReadFaults<Name, Ours, ParamsIn<ServerNotification, Name>>
  : \`\${Name} is unknown\`;
`;

/** Each of these is wrong in one way, to show that the check can fail. */
const MISTAKES = {
  'thread/start.ephemerall is unknown': "Sent<'thread/start', { cwd: string; ephemerall?: boolean }>",
  'thread/name/set does not fit': "Sent<'thread/name/set', { threadId: string }>",
  'hooks/list.data[].hooks[].comand is unknown':
    "ReadFaults<'hooks/list', { data: { hooks: { key: string; comand?: string }[] }[] }, v2.HooksListResponse>",
  'account/updated does not fit': "Heard<'account/updated', { authMode: string }>",
  'thread/gone is unknown': "Heard<'thread/gone', {}>",
};

test.skipIf(IS_OLDEST_CODEX)("what we send and read fits Codex's generated types", async () => {
  const { root, env } = await openWorld({ chatgpt: false });
  const generated = path.join(root, 'codex');
  execFileSync(CODEX, ['app-server', 'generate-ts', '--experimental', '--out', generated], { env, stdio: 'ignore' });
  for (const name of fs.readdirSync(generated, { recursive: true, encoding: 'utf8' })) {
    const file = path.join(generated, name);
    // In JSON a 64-bit integer is a number like any other.
    if (name.endsWith('.ts')) fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/\bbigint\b/g, 'number'));
  }
  const requests = fs.readFileSync(path.join(generated, 'ClientRequest.ts'), 'utf8');
  const replyType = (method: string): string => {
    const stem = new RegExp(`"${method}", id: RequestId, params\\??: (\\w+)Params`).exec(requests)?.[1];
    return `${method === 'initialize' ? '' : 'v2.'}${REPLY_TYPES[method] ?? `${stem}Response`}`;
  };
  const checks = [
    `{ [Name in Method]: Sent<Name> }[Exclude<Method, '${ONLY_IN_OLDEST}'>]`,
    ...Object.keys(REPLIES)
      .filter((method) => method !== ONLY_IN_OLDEST)
      .map((method) => `ReadFaults<'${method}', Input<(typeof REPLIES)['${method}']>, ${replyType(method)}>`),
    ...Object.keys(NOTIFICATIONS).map((method) => `Heard<'${method}', Input<(typeof NOTIFICATIONS)['${method}']>>`),
    ...Object.values(MISTAKES),
  ];
  const compilerOptions = { module: 'preserve', moduleResolution: 'bundler' };
  writeFiles(root, {
    'check.ts': HEAD + checks.map((check, index) => `export type Check${index} = None<${check}>;\n`).join(''),
    'tsconfig.json': JSON.stringify({ extends: `${PROJECT}/tsconfig.json`, compilerOptions, include: ['check.ts'] }),
  });
  const tsc = path.join(PROJECT, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc, '-p', root, '--pretty', 'false'], { encoding: 'utf8' });
  const errors = stdout.split(/^(?=\S)/m).map((error) => /Type '"([^"]*)"' does not satisfy/.exec(error)?.[1] ?? error);
  expect(errors).toEqual(Object.keys(MISTAKES));
});
