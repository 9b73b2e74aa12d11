import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { FileChange } from '../../src/protocol/items.js';
import type { Cell } from '../../src/run/cells.js';
import { applyUndo } from '../../src/undo/apply.js';
import { undoDialog } from '../../src/undo/dialog.js';
import { failureText, messageForModel } from '../../src/undo/messages.js';
import { planUndo } from '../../src/undo/plan.js';
import { contextOf, resultOf, screenOf } from '../dialogs/drive.js';
import { FUZZ } from '../support/fuzz.js';
import { writeFiles } from '../support/world.js';
import { treeOf } from './tree.js';

function folderWith(files: Record<string, string>): string {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(tmpdir(), 'undo-')));
  onTestFinished(() => fs.rmSync(cwd, { recursive: true }));
  writeFiles(cwd, files);
  return cwd;
}

function patchOf(changes: FileChange[], more: object = {}): Cell {
  return { kind: 'patch', id: 'p', status: 'completed', changes, startedAt: 0, ...more };
}

function update(file: string, before: string, after: string, movedTo?: string): FileChange {
  const hunks = structuredPatch('', '', before, after, '', '', { context: 1 }).hunks.map((hunk) => {
    const start = hunk.newLines === 0 ? hunk.newStart - 1 : hunk.newStart;
    return `@@ -${hunk.oldStart},${hunk.oldLines} +${start},${hunk.newLines} @@\n${hunk.lines.join('\n')}\n`;
  });
  return { kind: 'update', path: file, movedTo, diff: hunks.join('') };
}

const EDIT = update('a', 'x\nold\ny\n', 'x\nnew\ny\n');
const ADD = { kind: 'add', path: 'a', diff: 'new\n' } as const;
const DELETE = { kind: 'delete', path: 'dir/b', diff: 'gone\n' } as const;

it('keeps what has been edited elsewhere in the file', () => {
  const cwd = folderWith({ a: 'mine\nx\nnew\ny\nmine too\n' });
  applyUndo(planUndo({ cwd, cells: [patchOf([EDIT])] }));
  expect(treeOf(cwd)).toEqual({ a: 'file mine\nx\nold\ny\nmine too\n' });
});

it.each<[string, Record<string, string>, FileChange, object?]>([
  ['a has changed since', { a: 'x\nmine\ny\n' }, EDIT],
  ['a has changed since', { a: '\nx\nnew\ny\nx\nnew\ny\n' }, EDIT],
  ['a has changed since', { a: 'new\nmine\n' }, ADD],
  ['a has changed since', { a: 'x\nmine\n' }, update('a', 'x', 'x\n')],
  ['a no longer exists', {}, EDIT],
  ['a is no longer a plain file', { 'a/b': '' }, EDIT],
  ['a is still being patched', { a: 'x\nnew\ny\n' }, EDIT, { status: 'running' }],
  ['a was deleted, and exists again', { a: 'mine' }, { ...DELETE, path: 'a' }],
  ['c was moved from a, which exists again', { a: 'mine', c: 'x' }, update('a', 'x', 'x', 'c')],
  ['a was overwritten, and what it held is not known', { a: 'new\n' }, ADD, { startedAt: Date.now() + 3_600_000 }],
  ['a has a change that was not recorded in full', { a: 'x\nnew\ny\n' }, { ...EDIT, diff: undefined }],
  ['a has a change that was not recorded in full', { a: 'x\nnew\ny\n' }, { ...EDIT, diff: EDIT.diff?.slice(0, -3) }],
  ['a has a change that was not recorded in full', { a: 'x\nnew\ny\n' }, { ...EDIT, diff: '@@\n-old\n+new\n' }],
])('touches nothing when %s (%j)', (problem, files, change, more) => {
  const cwd = folderWith(files);
  const before = treeOf(cwd);
  const failure = applyUndo(planUndo({ cwd, cells: [patchOf([change], more), patchOf([DELETE])] }));
  expect(failure && failureText(failure, { cwd })).toBe(`Nothing was undone.\n${problem}.`);
  expect(treeOf(cwd)).toEqual(before);
});

it('leaves alone a patch that was declined, or that failed before it wrote', () => {
  const cells = [patchOf([EDIT], { status: 'failed' }), patchOf([DELETE], { status: 'declined' })];
  expect(planUndo({ cwd: folderWith({ a: 'x\nold\ny\n' }), cells })).toMatchObject({ files: [], conflicts: [] });
});

it('checks again before it writes', () => {
  const cwd = folderWith({ a: 'x\nnew\ny\n' });
  const plan = planUndo({ cwd, cells: [patchOf([EDIT, DELETE])] });
  writeFiles(cwd, { 'dir/b': 'mine' });
  expect(applyUndo(plan)?.conflicts).toEqual([{ path: path.join(cwd, 'dir/b'), problem: 'has changed since' }]);
  expect(treeOf(cwd).a).toBe('file x\nnew\ny\n');
});

it('rolls back when the disk fills up', () => {
  const cwd = folderWith({ a: 'x\nnew\ny\n', z: 'x\nnew\ny\n' });
  const before = treeOf(cwd);
  const plan = planUndo({ cwd, cells: [patchOf([EDIT, DELETE, { ...EDIT, path: 'z' }])] });
  const write = fs.writeFileSync;
  let writes = 0;
  const spy = vi.spyOn(fs, 'writeFileSync').mockImplementation((...args) => {
    if (++writes === 3) throw new Error('no space');
    write(...args);
  });
  onTestFinished(() => spy.mockRestore());
  expect(applyUndo(plan)).toMatchObject({ conflicts: [{ problem: 'cannot be written (no space)' }], damaged: [] });
  expect(treeOf(cwd)).toEqual(before);
});

it('shows the user and the model what changes and what does not', () => {
  const cwd = folderWith({ a: 'x\nnew\ny\n', c: 'new\n' });
  const output = { head: '', tail: '', omittedChars: 0, omittedLines: 0 };
  const command: Cell = { kind: 'command', id: 'c', status: 'completed', command: 'npm install', actions: [], output };
  const plan = planUndo({
    cwd,
    cells: [command, patchOf([EDIT, DELETE, { ...ADD, path: 'c' }], { startedAt: undefined })],
  });
  const dialog = undoDialog(plan);
  const screen = screenOf(dialog, [], contextOf({ cwd, height: 50 }));
  expect(screen).toContain('3 files?\n\n  Edit a (+1 -1)\n  Delete c (+0 -1)\n  Add dir/b (+1 -0)\n');
  expect(screen).toMatch(/not undone:\n {2}│ npm install[\s\S]*wrote them:\n {2}│ c\n[\s\S]*2 -new\n {2}│ +2 \+old/);
  expect([resultOf(dialog, ['y']), resultOf(dialog, ['esc'])]).toEqual([true, false]);
  expect(messageForModel(plan, cwd)).toMatch(
    /"a" no longer has.*\n- "c" was deleted\n- "dir\/b" exists again\n.*\n- "npm install"$/,
  );
});

it('takes back any series of adds, edits, moves and deletes', () => {
  const name = fc.constantFrom('a', 'b', 'c', 'd');
  const line = fc.constantFrom('x\n', 'x\n', 'y\r\n', '\n', '-- z\n', '@@\n', '\\ é\n', '\ufeff', 'end');
  const text = fc.array(line, { maxLength: 12 }).map((lines) => lines.join(''));
  const step = fc.record({ from: name, to: name, text, deletes: fc.boolean() });
  const property = fc.property(fc.dictionary(name, text), fc.array(step, { maxLength: 8 }), (original, steps) => {
    const files = new Map(Object.entries(original));
    const changes = steps.map(({ from, to, text: after, deletes }): FileChange => {
      const before = files.get(from);
      const target = before === undefined || files.has(to) ? from : to;
      files.delete(from);
      if (before !== undefined && deletes) return { kind: 'delete', path: from, diff: before };
      files.set(target, after);
      if (before === undefined) return { kind: 'add', path: from, diff: after };
      return update(from, before, after, target === from ? undefined : target);
    });
    const cwd = folderWith(Object.fromEntries(files));
    expect(applyUndo(planUndo({ cwd, cells: changes.map((change) => patchOf([change])) }))).toBeUndefined();
    expect(treeOf(cwd)).toEqual(treeOf(folderWith(original)));
  });
  fc.assert(property, FUZZ);
});
