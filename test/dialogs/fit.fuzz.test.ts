import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Dialog } from '../../src/dialogs/dialog.js';
import { selectDialog } from '../../src/dialogs/select.js';
import { textPrompt } from '../../src/dialogs/text-prompt.js';
import { trustDialog } from '../../src/dialogs/trust.js';
import { lineText } from '../../src/text/line.js';
import { lineWidth } from '../../src/text/width.js';
import { command, elicitation, patch, questions } from '../requests/requests.js';
import { FUZZ } from '../support/fuzz.js';
import { contextOf, paste, play } from './drive.js';

const PIECES = ['word ', '日本語', '👨‍👩‍👧', '\n', '\t', '\x1b]0;x\x07', '\u202e', `https://a.test/${'b'.repeat(90)}`];
const foreign = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 12 }).map((parts) => parts.join(''));
const keys = fc.constantFrom('down', 'up', 'right', 'tab', 'page-down', 'end', 'ctrl-a', 'x');

function dialogsOf(text: string): Dialog<unknown>[] {
  const choices = Array.from({ length: 10 }, (_, value) => ({ label: text, description: text, value }));
  return [
    selectDialog({ title: text, subtitle: text, choices }),
    selectDialog({ title: text, search: text, choices }),
    textPrompt({ title: text, placeholder: text }),
    trustDialog({ cwd: text, root: '/' }),
    command({ command: text, reason: text }),
    patch([{ kind: 'add', path: text, diff: text }]),
    questions({ id: 'a', question: text, options: choices }, { id: 'b', question: text }),
    elicitation({ message: text }, { [text]: { type: 'string', description: text } }),
  ];
}

it('every dialog fits its room and holds no control character, and no paste ends one', () => {
  const size = fc.record({ width: fc.integer({ min: 20, max: 100 }), height: fc.integer({ min: 3, max: 30 }) });
  const moves = fc.array(fc.oneof(keys, foreign.map(paste)), { maxLength: 5 });
  const property = fc.property(foreign, size, moves, (text, room, played) => {
    const context = contextOf(room);
    for (const dialog of dialogsOf(text)) {
      const outcome = play(dialog, played, context);
      if ('result' in outcome) throw new Error('The dialog was answered');
      const rows = outcome.rows(context);
      expect(rows.length).toBeLessThanOrEqual(room.height);
      expect(Math.max(...rows.map(lineWidth))).toBeLessThanOrEqual(room.width);
      expect(rows.map(lineText).join('')).not.toMatch(/[\x00-\x1f\u202e]/);
    }
  });
  fc.assert(property, FUZZ);
});
