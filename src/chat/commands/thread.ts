import { textPrompt } from '../../dialogs/text-prompt.js';
import { summaryLines } from '../../export/summary.js';
import { readAgents } from '../../run-files/agents.js';
import { joinWords } from '../../shell/words.js';
import { CYAN, span } from '../../text/line.js';
import { terminalListLines } from '../../view/terminals.js';
import type { Chat } from '../chat.js';
import { newThread } from '../threads/new-thread.js';

export async function rename(chat: Chat, argument: string): Promise<void> {
  const { app } = chat;
  const initial = app.state.run.session.name;
  const title = initial ? 'Rename thread' : 'Name thread';
  const name = argument || (await app.ask(textPrompt({ title, placeholder: 'Type a name and press Enter', initial })));
  if (name === undefined) return;
  await chat.request('thread/name/set', { name });
  const command = span(joinWords(['codex-ink', 'resume', name]), CYAN);
  const line = [span('• Session renamed to '), span(name, CYAN), span('. To resume this session run '), command];
  app.add({ kind: 'report', lines: [line] });
}

export function clear(chat: Chat): Promise<void> {
  return newThread(chat, () => chat.app.terminal.screen.clear());
}

export async function showSummary({ app }: Chat): Promise<void> {
  const { history, run, view } = app.state;
  const cells = history.concat(run.active);
  const agents = await readAgents(cells, [], run.session.threadId);
  app.add({ kind: 'report', lines: summaryLines(cells, run, view, agents) });
}

export function showTerminals({ app }: Chat): void {
  app.add({ kind: 'report', lines: terminalListLines(app.state.run.terminals, app.state.view) });
}

export async function stopTerminals(chat: Chat): Promise<void> {
  chat.app.notify('info', 'Stopping all background terminals.');
  await chat.request('thread/backgroundTerminals/clean');
}
