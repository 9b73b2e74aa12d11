import { describe, expect, it } from 'vitest';
import { loadKeymap } from '../../src/input/keymap.js';
import type { Decision } from '../../src/requests/request-prompt.js';
import { lineText } from '../../src/text/line.js';
import { contextOf, paste, resultOf, screenOf } from '../dialogs/drive.js';
import { command, patch, permissions } from './requests.js';

const prefix = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['touch', 'installed.txt'] } };
const touch = command({
  command: "/bin/bash -c 'touch installed.txt'",
  reason: 'Write outside the sandbox?',
  availableDecisions: ['accept', prefix, 'cancel'],
});

function recordOf({ cell }: Decision): string | undefined {
  return cell?.kind === 'report' ? cell.lines.map(lineText).join('\n') : undefined;
}

describe('a command approval', () => {
  it('reads as in Codex, but with the command first', () => {
    expect(screenOf(touch).split('\n')).toEqual([
      '',
      '  Would you like to run the following command?',
      '',
      '  $ touch installed.txt',
      '',
      '  Reason: Write outside the sandbox?',
      '',
      '› 1. Yes, proceed (y)',
      "  2. Yes, and don't ask again for commands that start with `touch",
      '     installed.txt` (p)',
      '  3. No, and tell Codex what to do differently (esc)',
      '',
      '  Press enter to confirm or esc to cancel',
    ]);
  });

  it.each([
    ['y', 'accept', '✔ You approved codex to run touch installed.txt this time'],
    ['p enter', prefix, '✔ You approved codex to always run commands that start with touch installed.txt'],
    ['n', 'cancel', '✗ You canceled the request to run touch installed.txt'],
    ['esc', 'cancel', '✗ You canceled the request to run touch installed.txt'],
    ['ctrl-c', 'cancel', '✗ You canceled the request to run touch installed.txt'],
  ])('answers %s', (key, decision, record) => {
    const reply = resultOf(touch, key.split(' '));
    expect([reply.response, recordOf(reply)]).toEqual([{ decision }, record]);
  });

  it('ignores pastes, and the keys of decisions that were not offered', () => {
    expect(screenOf(touch, [paste('y'), paste('1\n'), 'a', 'd', '4', 'ctrl-d'])).toBe(screenOf(touch));
  });

  it('follows the keymap', () => {
    const context = contextOf({ keymap: loadKeymap({ approval: { approve: 'f5' } }) });
    expect(screenOf(touch, ['y'], context)).toContain('Yes, proceed (f5)');
    expect(resultOf(touch, ['f5'], context).response).toEqual({ decision: 'accept' });
  });

  it('offers no decision that it cannot describe in full', () => {
    const hidden = { acceptWithExecpolicyAmendment: { execpolicy_amendment: ['bash', '-c', 'ls\nrm x'] } };
    const screen = screenOf(command({ availableDecisions: [hidden, 'acceptForever', 'decline'] }));
    expect(screen.match(/\d\. .*/g)).toEqual(['1. No, continue without running it (d)']);
  });

  it('spells out hidden characters, another folder, an odd shell and extra permissions', () => {
    const screen = screenOf(
      command({
        command: "./bash -c 'echo \x1b[8mhidden\u202e\rover'",
        cwd: '/etc',
        additionalPermissions: { network: { enabled: true }, fileSystem: { write: ['/var/x'] } },
      }),
    );
    expect(screen).toContain('$ echo ⟨U+001B⟩[8mhidden⟨U+202E⟩⟨U+000D⟩over');
    expect(screen).toContain('Directory: /etc');
    expect(screen).toContain('Shell: ./bash');
    expect(screen).toContain('Permission rule: network; write `/var/x`');
  });

  it.each([
    [80, 23],
    [20, 4],
  ])('can be read to its end at %i×%i, and says that there is more', (width, height) => {
    const words = Array.from({ length: 60 }, (_, index) => `w${index}x`);
    const dialog = command({ command: `bash -c '${words.join('\n')}'` });
    const context = contextOf({ width, height });
    const pages = Array.from({ length: 80 }, (_, page) => screenOf(dialog, Array(page).fill('page-down'), context));
    expect([...new Set(pages.join().match(/w\d+x/g))]).toEqual(words);
    for (const page of pages) expect(page).toMatch(/[↑↓]\d+ more[\s\S]*› 1\. Yes/);
  });

  it('cannot be answered while it is read full screen', () => {
    expect(screenOf(touch, ['ctrl-a', 'y', 'enter'])).toContain('q to go back');
    expect(screenOf(touch, ['ctrl-a', 'q'])).toBe(screenOf(touch));
  });

  it('asks about a host', () => {
    const block = { applyNetworkPolicyAmendment: { network_policy_amendment: { host: 'a.test', action: 'deny' } } };
    const dialog = command({
      networkApprovalContext: { host: 'a.test', protocol: 'https' },
      availableDecisions: ['accept', block],
    });
    expect(screenOf(dialog)).toContain('Do you want to approve network access to "a.test"?');
    expect(resultOf(dialog, ['d', 'enter']).response).toEqual({ decision: block });
    expect(recordOf(resultOf(dialog, ['y']))).toBe('✔ You approved codex network access to a.test this time');
  });
});

describe('a patch approval', () => {
  it('shows each file, what happens to it, and its diff', () => {
    const dialog = patch(
      [
        { kind: 'add', path: '/repo/hello.txt', diff: 'hel\u200blo\n' },
        { kind: 'delete', path: '/etc/hosts', diff: 'old\n' },
      ],
      { grantRoot: '/etc' },
    );
    expect(screenOf(dialog)).toContain(
      '  Add hello.txt (+1 -0)\n  │    1 +hel⟨U+200B⟩lo\n\n  Delete /etc/hosts (+0 -1)',
    );
    expect(screenOf(dialog)).toContain('writes for this session under: /etc');
    expect(resultOf(dialog, ['a', 'enter'])).toEqual({ response: { decision: 'acceptForSession' } });
  });

  it('reaches the last of 10,000 lines', () => {
    const diff = Array.from({ length: 10_000 }, (_, index) => `line ${index + 1}`).join('\n');
    expect(screenOf(patch([{ kind: 'add', path: 'a.txt', diff }]), ['end'])).toContain('10000 +line 10000');
  });

  it('names every file before the first diff', () => {
    const long = { kind: 'add', path: 'a.txt', diff: 'x\n'.repeat(99) } as const;
    expect(screenOf(patch([long, { kind: 'delete', path: 'z\n.txt', diff: '' }]))).toContain('Delete z⟨U+000A⟩.txt');
  });
});

describe('a request for permissions', () => {
  const entries = [
    { access: 'write', path: { type: 'path', path: '/a' } },
    { access: 'write', path: { type: 'special', value: { kind: 'root' } } },
    { access: 'deny', path: { type: 'glob_pattern', pattern: '*.env' } },
  ];
  const fileSystem = { read: null, write: ['/a'], entries };
  const dialog = permissions({ network: null, fileSystem });

  it('names every path once', () => {
    expect(screenOf(dialog)).toContain('Permission rule: write `/a`, `:root`; deny `*.env`');
  });

  it('grants what was asked, or nothing', () => {
    expect(resultOf(dialog, ['a', 'enter']).response).toEqual({ permissions: { fileSystem }, scope: 'session' });
    expect(resultOf(dialog, ['esc']).response).toEqual({ permissions: {}, scope: 'turn' });
  });
});
