import { UserError } from '../errors.js';
import type { CodexFlags } from '../flags.js';
import { configArguments, flagged } from '../processes/codex-process.js';
import type { Event } from '../protocol/event.js';
import { stamp } from '../run-files/arrival.js';
import type { Source } from '../run-files/source.js';
import { describeExit, type ExecProcess, startExec, type TurnOptions } from './exec-process.js';
import { saveTo } from './output-files.js';

export interface ExecOptions extends CodexFlags, Omit<TurnOptions, keyof CodexFlags> {
  /** A file for Codex's stream. */
  readonly save?: string;
  /** Continue a copy of the thread that `resume` names. */
  readonly forks: boolean;
  /** More arguments for `codex exec`. */
  readonly passed: readonly string[];
}

export interface ExecSource extends Source {
  /** The last agent message so far. */
  answer(): string;
}

/** Runs one turn of `codex exec` with the user's own settings. */
export async function execSource(prompt: string, options: ExecOptions): Promise<ExecSource> {
  const lead = ['exec', ...permissionArguments(options), ...options.passed];
  const startedAt = new Date();
  const codex = startExec(lead, prompt, options);
  if (codex.pid === undefined) await codex.exited;
  const lines = options.input?.trim() ? options.input.trimEnd().split('\n').length : 0;
  const text = lines === 0 ? prompt : `${prompt}\n\n[${lines} ${lines === 1 ? 'line' : 'lines'} from stdin]`;
  const opening = stamp(
    [
      { type: 'session', info: { cwd: options.cwd ?? process.cwd(), model: options.model, effort: options.effort } },
      { type: 'turnStarted' },
      { type: 'itemCompleted', item: { kind: 'user', id: 'prompt', text, images: options.images } },
    ],
    Date.now(),
  );
  let interrupted = false;
  let answer = '';
  async function* events(): AsyncGenerator<Event[]> {
    yield opening;
    const bytes = options.save === undefined ? codex.stdout : saveTo(options.save, codex.stdout);
    for await (const batch of turnEvents(codex, bytes, startedAt, () => interrupted)) {
      for (const event of batch) {
        if (event.type === 'itemCompleted' && event.item.kind === 'message') answer = event.item.text;
      }
      yield batch;
    }
  }
  function stop(): Promise<void> {
    interrupted = true;
    return codex.stop();
  }
  return { events: events(), now: Date.now, interrupt: stop, close: stop, answer: () => answer };
}

function permissionArguments(flags: CodexFlags): string[] {
  return [
    ...configArguments(flags),
    // `codex exec` ignores the flags for these two.
    ...flagged('-c', flags.approval && 'approval_policy="never"', flags.search ? 'web_search="live"' : undefined),
    ...flagged('--sandbox', flags.sandbox),
    ...flagged('--profile', flags.profile),
    ...flagged('--add-dir', ...flags.addDirs),
    ...(flags.bypassApprovalsAndSandbox ? ['--dangerously-bypass-approvals-and-sandbox'] : []),
    ...(flags.approveForMe ? ['--approve-for-me'] : []),
    ...(flags.bypassHookTrust ? ['--dangerously-bypass-hook-trust'] : []),
  ];
}

/** Codex's events, less the start of the turn, and with an end even when Codex gives none. */
async function* turnEvents(
  codex: ExecProcess,
  bytes: AsyncIterable<Uint8Array>,
  startedAt: Date,
  isInterrupted: () => boolean,
): AsyncGenerator<Event[]> {
  // These load while Codex starts.
  const [{ decodeLines, NotARunError }, { readLines }, { addRolloutFacts }, { addUnreported }] = await Promise.all([
    import('../run-files/decode-lines.js'),
    import('../run-files/read-lines.js'),
    import('../run-files/rollout-facts.js'),
    import('../codex/exec-unreported.js'),
  ]);
  async function* arrivals(): AsyncGenerator<Event[]> {
    for await (const batch of decodeLines(readLines(bytes), "Codex's output")) yield stamp(batch, Date.now());
  }
  let ended = false;
  try {
    for await (const batch of addUnreported(addRolloutFacts(arrivals()), startedAt)) {
      ended ||= batch.some(({ type }) => type === 'turnEnded');
      yield batch.filter(({ type }) => type !== 'turnStarted');
    }
  } catch (error) {
    if (!(error instanceof NotARunError)) throw error;
    const exit = await codex.exited;
    if (exit.exitCode === 0 && !isInterrupted()) throw error;
    if (!isInterrupted()) throw new UserError(describeExit(exit, codex.stderrTail()), exit.exitCode === 2 ? 2 : 1);
  }
  const exit = await codex.exited;
  const closing: Event = isInterrupted()
    ? { type: 'turnEnded', outcome: 'interrupted' }
    : { type: 'notice', level: 'error', text: describeExit(exit, codex.stderrTail()) };
  yield stamp([...(ended ? [] : [closing]), { type: 'inputEnded' }], Date.now());
}
