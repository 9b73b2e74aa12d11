import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { treeChanges } from '../../src/system/git-diff.js';

const COMMIT = 'git add . && git -c user.name=t -c user.email=t@example.invalid commit -qm init';

function folderWith(script: string): string {
  const cwd = realpathSync(mkdtempSync(path.join(tmpdir(), 'git-diff-')));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  execFileSync('sh', ['-ec', script], { cwd });
  return cwd;
}

it('finds staged, unstaged, moved, deleted and untracked files from a subfolder', async () => {
  const root = folderWith(`git init -q; mkdir sub; echo one > 'a b'; seq 9 > old; echo -- x > gone; ${COMMIT}
    echo two >> 'a b'; git mv old 日本; rm gone; echo new > sub/new; printf 'a\\0' > bin; ln -s /etc/passwd link
    echo s > 'q"uote'; git add 'q"uote'`);
  const changes = await treeChanges(path.join(root, 'sub'));
  expect(changes.map((change) => ({ ...change, path: path.relative(root, change.path) }))).toEqual([
    { kind: 'update', path: 'a b', diff: '@@ -1 +1,2 @@\n one\n+two' },
    { kind: 'delete', path: 'gone', diff: '-- x\n' },
    { kind: 'add', path: 'q"uote', diff: 's\n' },
    { kind: 'update', path: 'old', movedTo: path.join(root, '日本'), diff: '' },
    { kind: 'add', path: 'bin' },
    { kind: 'add', path: 'link', diff: '/etc/passwd' },
    { kind: 'add', path: 'sub/new', diff: 'new\n' },
  ]);
});

it('works before the first commit', async () => {
  expect(await treeChanges(folderWith('git init -q; echo a > a; git add a'))).toMatchObject([{ diff: 'a\n' }]);
});

it("runs none of the repository's programs", async () => {
  const root = folderWith(`git init -q; echo one > a; echo 'a filter=x=y diff=x' > .gitattributes; ${COMMIT}
    for key in core.fsmonitor diff.external diff.x.textconv filter.x=y.clean filter.x=y.process; do
      git config $key 'touch ran; cat'
    done
    git config filter.x=y.required true; echo two > a`);
  expect(await treeChanges(root)).toMatchObject([{ diff: '@@ -1 +1 @@\n-one\n+two' }]);
  expect(existsSync(path.join(root, 'ran'))).toBe(false);
});

it('says when there is no repository', async () => {
  await expect(treeChanges(folderWith('true'))).rejects.toThrow('not a git repository');
});
