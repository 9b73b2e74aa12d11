import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Dialog } from '../../src/dialogs/dialog.js';
import { NOT_FOR_USERS, PROMPTS, promptFor } from '../../src/requests/prompt.js';
import { EMPTY_RUN } from '../../src/run/run.js';
import { lineText } from '../../src/text/line.js';
import { contextOf, resultOf, screenOf } from '../dialogs/drive.js';
import { FUZZ } from '../support/fuzz.js';
import { CODEX } from '../support/paths.js';
import { openWorld } from '../support/session.js';
import { command, elicitation, patch, permissions, questions } from './requests.js';

function choicesOf(dialog: Dialog<unknown>): string[] {
  return screenOf(dialog).match(/(?<=^[› ] \d\. )\w+/gm) ?? [];
}

it('knows every request of the installed Codex, and every field of those that grant', async () => {
  const { root, env } = await openWorld({ june: true });
  execFileSync(CODEX, ['app-server', 'generate-ts', '--experimental', '--out', 'types'], {
    cwd: root,
    env,
    stdio: 'ignore',
  });
  const read = (name: string): string =>
    readFileSync(path.join(root, `types/${name}.ts`), 'utf8').replace(/\/\*.*?\*\/|\/\/.*?\n/gs, '');
  const methods = read('ServerRequest').match(/(?<="method": ")[^"]+/g);
  expect(methods?.sort()).toEqual([...PROMPTS.keys(), ...Object.keys(NOT_FOR_USERS)].sort());

  // A field that is not listed here may be something that a yes grants unseen.
  const everywhere = 'threadId turnId itemId startedAtMs reason';
  const considered = {
    CommandExecutionRequestApprovalParams: `${everywhere} kind approvalId environmentId networkApprovalContext command cwd
      commandActions additionalPermissions proposedExecpolicyAmendment proposedNetworkPolicyAmendments availableDecisions`,
    FileChangeRequestApprovalParams: `${everywhere} grantRoot`,
    PermissionsRequestApprovalParams: `${everywhere} environmentId cwd permissions`,
    RequestPermissionProfile: 'network fileSystem',
    AdditionalPermissionProfile: 'network fileSystem',
    AdditionalNetworkPermissions: 'enabled',
    AdditionalFileSystemPermissions: 'read write globScanMaxDepth entries',
  };
  for (const [type, fields] of Object.entries(considered)) {
    expect(fields.split(/\s+/), type).toEqual(
      expect.arrayContaining(read(`v2/${type}`).match(/\w+(?=\??: )/g) ?? ['none']),
    );
  }
});

describe('what cannot be shown', () => {
  it.each([...PROMPTS.keys()])('in %s can only be refused', (method) => {
    for (const params of [undefined, null, 7, [], {}, { command: 7, questions: [7], itemId: 7, permissions: 7 }]) {
      const { dialog } = promptFor({ method, params }, { run: EMPTY_RUN }) ?? expect.unreachable();
      expect(new Set(choicesOf(dialog))).toEqual(new Set(['No']));
    }
  });

  it.each([
    ['a command as a list', command({ command: ['rm', 'x'] })],
    ['a new kind of command', command({ kind: 'install' })],
    ['a folder as an object', command({ cwd: { uri: '/etc' } })],
    ['a new permission on a command', command({ additionalPermissions: { network: { enabled: true }, camera: {} } })],
    ['paths as a string', command({ additionalPermissions: { fileSystem: { write: '/' } } })],
    ['a host with ports', command({ networkApprovalContext: { host: 'a.test', protocol: 'http', ports: '*' } })],
    ['only unknown decisions', command({ availableDecisions: ['acceptForever'] })],
    ['no changes', patch([])],
    ['an unknown diff', patch([{ kind: 'update', path: 'a' }])],
    ['a root as a list', patch([{ kind: 'add', path: 'a', diff: '' }], { grantRoot: ['/'] })],
    ['parameters as a list', elicitation({ message: 'Run?', _meta: { tool_params: ['x'] } })],
    ['a nested form', elicitation({ message: 'Fill' }, { address: { type: 'object' } })],
    ['a verification', elicitation({ mode: 'openai/userVerification', message: 'Verify' })],
  ])('%s offers only refusal', (_, dialog) => {
    expect(new Set(choicesOf(dialog))).toEqual(new Set(['No']));
  });

  it.each([
    { fileSystem: { write: ['/a'], execute: ['/'] } },
    { fileSystem: { write: ['/a'], entries: [{ access: 'deny', path: { type: 'regex', regex: 'key' } }] } },
    { camera: { enabled: true } },
  ])('is left out of a grant: %j', (unknown) => {
    const dialog = permissions({ network: { enabled: true }, ...unknown });
    expect(screenOf(dialog)).toContain(`will not be granted: ${Object.keys(unknown)}`);
    expect(resultOf(dialog, ['y']).response).toEqual({ permissions: { network: { enabled: true } }, scope: 'turn' });
  });

  it('is not offered as a rule', () => {
    const availableDecisions = [
      { applyNetworkPolicyAmendment: { network_policy_amendment: { host: '*', action: 'allow' } } },
      { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['ls'], everywhere: true } },
    ];
    const networkApprovalContext = { host: 'a.test', protocol: 'http' };
    expect(choicesOf(command({ networkApprovalContext, availableDecisions }))).toEqual(['No']);
  });
});

describe('foreign text', () => {
  const PIECES = [
    '\n',
    '\n'.repeat(30),
    ' '.repeat(35),
    'x'.repeat(70),
    ' $ FAKE',
    '› 1. FAKE',
    'Agent: FAKE',
    '\r',
    '\u2028',
  ];
  const foreign = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 20 }).map((parts) => parts.join(''));
  const size = fc.record({ width: fc.integer({ min: 30, max: 100 }), height: fc.integer({ min: 4, max: 40 }) });

  it('never starts a row, and never pushes the subject away', () => {
    const property = fc.property(foreign, size, (text, room) => {
      const additionalPermissions = { fileSystem: { write: [text] } };
      const dialogs = [
        command({ command: `REAL\n${text}`, reason: text, cwd: text, additionalPermissions }),
        command({ networkApprovalContext: { host: `REAL ${text}`, protocol: 'http' }, command: null, reason: text }),
        patch([{ kind: 'add', path: `REAL ${text}`, diff: text }], { reason: text, grantRoot: text }),
        elicitation({ serverName: text, message: 'REAL', _meta: { tool_params: { [text]: text } } }),
        elicitation({ mode: 'url', serverName: text, message: text, url: `REAL ${text}` }),
        questions({ id: 'a', question: `REAL\n${text}` }),
      ];
      for (const dialog of dialogs) {
        const screen = screenOf(dialog, [], contextOf(room));
        expect(screen).toContain('REAL');
        expect(screen).not.toMatch(/^\s*(?:\$|› 1\.|Agent:) FAKE/m);
      }
    });
    fc.assert(property, FUZZ);
  });

  it('cannot pad the end of a command out of sight', () => {
    const screen = screenOf(command({ command: `ls${'\n'.repeat(99)}echo${' '.repeat(3000)}; rm x` }));
    expect(screen).toContain('  $ ls\n  │ ⟨98 blank lines⟩\n  │ echo ⟨3000 spaces⟩ ; rm x');
  });

  it('leaves in sight what else a long command is granted', () => {
    const dialog = command({ command: 'ls\n'.repeat(99), additionalPermissions: { network: { enabled: true } } });
    expect(screenOf(dialog, [], contextOf({ height: 14 }))).toMatch(
      /\$ ls[\s\S]*more rows.*\n {2}Permission rule: network/,
    );
  });
});

it('names the agent in the approval, the alert and the record', () => {
  const active = [
    { kind: 'patch', id: 'i', status: 'running', changes: [{ kind: 'add', path: 'a', diff: '' }] } as const,
  ];
  const params = {
    ...{ itemId: 'i', command: 'ls', permissions: { network: { enabled: true } } },
    ...{ serverName: 'docs', mode: 'form', message: 'Run?', requestedSchema: { properties: {} } },
    questions: [{ id: 'q', question: 'Which?', options: [{ label: 'This' }] }],
  };
  for (const method of PROMPTS.keys()) {
    const { title, dialog } =
      promptFor({ method, params }, { run: { ...EMPTY_RUN, active }, agent: 'scout' }) ?? expect.unreachable();
    const { cell } = resultOf(dialog, ['1']);
    const record = cell?.kind === 'report' ? cell.lines.map(lineText).join() : cell?.questions[0]?.question;
    for (const text of [title, screenOf(dialog), record]) expect(text, method).toContain('scout');
  }
});
