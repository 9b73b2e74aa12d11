import type { CommandCell } from './cells.js';
import { findCommand, runningCommands, withdrawCommand } from './commands.js';
import { commit } from './commit.js';
import { changeTurn, type Draft, markClosed, nextId } from './draft.js';
import { appendOutput, NO_OUTPUT, trimOutput } from './output.js';

/*
 * A command that the model moves on from leaves the active cells for `terminals`, still `running`.
 * If it ends within the turn it is committed then. If not, the turn's end commits it as `background`, and its
 * result comes later as a second cell.
 */

// A file need not record a terminal's end, so a long run would otherwise collect them without limit.
const MOST_TERMINALS = 256;

export function sendToBackground(draft: Draft, id: string, processId?: string, output = ''): void {
  const open = findCommand(draft, id) ?? findTerminal(draft, id);
  // An interrupt, too, makes the model let go of a command, but that one is about to be killed.
  if (!open || draft.turn?.interrupting || draft.turn?.awaitingApproval.includes(id)) return;
  withdrawCommand(draft, id);
  putTerminal(draft, {
    ...open,
    processId: processId ?? open.processId,
    output: open.output.head === '' ? appendOutput(NO_OUTPUT, output) : open.output,
  });
  const [oldest] = draft.terminals;
  if (oldest && draft.terminals.length > MOST_TERMINALS) forgetTerminal(draft, oldest);
}

function forgetTerminal(draft: Draft, terminal: CommandCell): void {
  closeTerminal(draft, terminal.id);
  markClosed(draft, terminal.id);
  if (terminal.status === 'running') commit(draft, inBackground(terminal));
}

function inBackground(terminal: CommandCell): CommandCell {
  return { ...terminal, status: 'background', output: trimOutput(terminal.output) };
}

export function addTerminalOutput(draft: Draft, id: string, text: string): void {
  const terminal = findTerminal(draft, id);
  if (terminal) putTerminal(draft, { ...terminal, output: appendOutput(terminal.output, text) });
}

export function writeToTerminal(draft: Draft, processId: string, input: string): void {
  // A script can also type into a command that it is still waiting for.
  const candidates = input === '' ? draft.terminals : [...draft.terminals, ...runningCommands(draft)];
  const terminal = candidates.find((each) => each.processId === processId);
  if (!terminal || !draft.turn) return;
  if (input !== '' || draft.turn.waitingOn?.id !== terminal.id) endWait(draft);
  if (input === '') changeTurn(draft, { waitingOn: terminal, answering: false });
  else commitInteraction(draft, terminal, input);
}

/** Closes a streak of waits on one terminal. */
export function endWait(draft: Draft): void {
  const terminal = draft.turn?.waitingOn;
  if (!terminal) return;
  changeTurn(draft, { waitingOn: undefined });
  commitInteraction(draft, terminal, '');
}

export function closeTerminal(draft: Draft, id: string): CommandCell | undefined {
  const terminal = findTerminal(draft, id);
  if (!terminal) return undefined;
  if (draft.turn?.waitingOn?.id === id) endWait(draft);
  draft.terminals = draft.terminals.filter((each) => each !== terminal);
  return terminal;
}

export function commitNewTerminals(draft: Draft): void {
  for (const terminal of draft.terminals) {
    if (terminal.status !== 'running') continue;
    const cell = inBackground(terminal);
    putTerminal(draft, cell);
    commit(draft, cell);
  }
}

export function findTerminal(draft: Draft, id: string): CommandCell | undefined {
  return draft.terminals.find((terminal) => terminal.id === id);
}

function putTerminal(draft: Draft, terminal: CommandCell): void {
  const index = draft.terminals.findIndex(({ id }) => id === terminal.id);
  draft.terminals = index === -1 ? [...draft.terminals, terminal] : draft.terminals.with(index, terminal);
}

function commitInteraction(draft: Draft, { command }: CommandCell, input: string): void {
  commit(draft, { kind: 'terminal', id: nextId(draft), command, input, endedAt: draft.at });
}
