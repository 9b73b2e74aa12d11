import { draftText } from '../../input/composer/state.js';
import type { Usage } from '../../protocol/event.js';
import { totalUsage } from '../../run-files/usage.js';
import { joinWords } from '../../shell/words.js';
import { CYAN, DIM, type Line, span, textLines } from '../../text/line.js';
import { unsentMessages } from '../../thread/outbox.js';
import { hasHadTurn, type Thread } from '../../thread/thread.js';
import { formatTokens } from '../../view/format.js';
import { descendantsOf } from '../../workspace/agents.js';
import { isWorking } from '../../workspace/stop.js';
import type { Workspace } from '../../workspace/workspace.js';

/** What is said on leaving a thread: text that would otherwise be lost, the token use, and the way back. */
export function exitLines(workspace: Workspace, thread: Thread, unsent: readonly string[] = []): Line[] {
  const kept =
    unsent.length > 0 ? [[span('This was not sent:', DIM)], ...unsent.flatMap((text) => textLines(text))] : [];
  if (thread.link === 'watching' || !hasHadTurn(thread)) return kept;
  const family = [thread, ...descendantsOf(workspace, thread.id)];
  const usage = totalUsage(family.map(({ run }) => run.usage));
  const goesOn = workspace.isShared && family.some(isWorking);
  const advice = goesOn ? 'Codex is still working. To come back, run ' : 'To continue this session, run ';
  return [
    ...kept,
    ...(usage ? [[span(tokenUsage(usage))]] : []),
    [span(advice), span(resumeCommand(workspace, thread.id), CYAN)],
  ];
}

export function resumeCommand({ connection: { server }, flags }: Workspace, idOrName: string): string {
  const remote = server.kind === 'remote' ? ['--remote', server.address] : [];
  const token = flags.remoteAuthTokenEnv ? ['--remote-auth-token-env', flags.remoteAuthTokenEnv] : [];
  return joinWords(['codex-ink', 'resume', idOrName, ...remote, ...token]);
}

export function unsentTexts(thread: Thread): string[] {
  return [...unsentMessages(thread).map(({ text }) => text), draftText(thread.draft)].filter(
    (text) => text.trim() !== '',
  );
}

/** In Codex's words, and by its count, which leaves cached input out of the total. */
function tokenUsage({ input, cachedInput, output, reasoning }: Usage): string {
  const fresh = input - cachedInput;
  const cached = cachedInput > 0 ? ` (+ ${formatTokens(cachedInput)} cached)` : '';
  const thought = reasoning ? ` (reasoning ${formatTokens(reasoning)})` : '';
  return `Token usage: total=${formatTokens(fresh + output)} input=${formatTokens(fresh)}${cached} output=${formatTokens(output)}${thought}`;
}
