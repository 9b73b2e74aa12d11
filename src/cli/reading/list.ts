import { UserError } from '../../errors.js';
import { jsonLine } from '../../export/json.js';
import { printLines } from '../../export/log.js';
import { codeSpan, escapeText } from '../../export/markdown-syntax.js';
import { runRows, STATE_COLUMNS } from '../../export/run-rows.js';
import { guardWorkflowCommands } from '../../export/workflow-commands.js';
import { stateOf } from '../../run-files/listed-run.js';
import { codexHome } from '../../run-files/rollouts.js';
import { brief } from '../../run-files/run-summary.js';
import { type FoundRun, searchRuns } from '../../run-files/search.js';
import { DIM, type Line, span } from '../../text/line.js';
import { sanitize } from '../../text/sanitize.js';
import { truncateLine } from '../../text/truncate.js';
import type { ViewContext } from '../../view/context.js';
import type { Options } from '../options.js';
import { write } from '../process.js';
import { logView } from './print.js';

const NEWEST_RUNS = 20;
/** Runs that are found within this time of each other are written together. */
const WRITE_EVERY_MS = 20;

/** Prints each run that fits as it is found. As with `grep`, the exit code is 1 if words were given and none has them. */
export async function list(words: readonly string[], options: Options): Promise<number> {
  const view = logView({});
  const { count } = await printRuns(words, options, (run) => textOf(run, view, addressOf(run)));
  if (count === 0 && options.format !== 'json') notify(`No runs found in ${codexHome()}.`);
  return count === 0 && words.length > 0 ? 1 : 0;
}

/** What `watch` prints in place of its live list. */
export async function listNewest(options: Options): Promise<number> {
  const view = logView({});
  const { hasMore } = await printRuns([], { ...options, limit: NEWEST_RUNS }, (run) =>
    textOf(run, view, run.file.path),
  );
  if (hasMore) notify(`These are the newest ${NEWEST_RUNS} runs. \`codex-ink list\` prints them all.`);
  return 0;
}

async function printRuns(
  words: readonly string[],
  options: Options,
  asText: (run: FoundRun) => string,
): Promise<{ count: number; hasMore: boolean }> {
  const { file, folder, since, until, state: states, limit, format, keepSecrets } = options;
  const stopping = new AbortController();
  const found = searchRuns(
    { words, file, folder, since, until, states },
    { keepSecrets, onDamage: notify, signal: stopping.signal },
  );
  let pending = format === 'json' ? '[\n' : '';
  let count = 0;
  let hasMore = false;
  async function flush(): Promise<void> {
    const text = guardWorkflowCommands(pending, process.env);
    pending = '';
    if (text !== '' && !(await write(text))) stopping.abort();
  }
  const timer = setInterval(() => flush().catch((error) => stopping.abort(error)), WRITE_EVERY_MS);
  try {
    for await (const run of found) {
      hasMore = count === limit;
      if (hasMore) break;
      const named = { ...run, name: brief(run.name, keepSecrets) };
      if (format === 'json') pending += `${count > 0 ? ',' : ''}${jsonLine(dataOf(named), process.env)}\n`;
      else pending += format === 'markdown' ? markdownOf(named) : asText(named);
      if (++count === limit && words.length > 0) break;
    }
  } finally {
    clearInterval(timer);
  }
  if (stopping.signal.reason instanceof UserError) throw stopping.signal.reason;
  if (format === 'json') pending += ']\n';
  await flush();
  return { count, hasMore };
}

function textOf(run: FoundRun, view: ViewContext, address: string): string {
  const { match } = run;
  const matching: Line[] = match ? [[span(match.kind.padEnd(STATE_COLUMNS), DIM), span(match.line)]] : [];
  const rows = [...runRows(run, Date.now(), view), ...matching].map((row) => truncateLine(row, view.width));
  return `${printLines([...rows, [span(address, DIM)]], view)}\n\n`;
}

function addressOf({ file, summary: { threadId = file.path, branch } }: FoundRun): string {
  return branch ? `${threadId} · branch ${branch}` : threadId;
}

function markdownOf(run: FoundRun): string {
  const { state, threadId = '', cwd = '', name, agentName, prompt, match } = dataOf(run);
  const texts = [name ?? agentName, prompt].map((text) => escapeText(text ?? ''));
  const facts = [`**${state}**`, codeSpan(threadId), codeSpan(cwd), ...texts].filter(Boolean);
  return `- ${facts.join(' · ')}\n${match ? `  - ${match.kind}: ${codeSpan(match.line)}\n` : ''}`;
}

type RunData = Omit<FoundRun['summary'], 'size' | 'state'> & Pick<FoundRun, 'match'> & Record<'state' | 'path', string>;

function dataOf(run: FoundRun): RunData {
  const {
    threadId,
    cwd,
    branch,
    model,
    parentThreadId,
    agentName,
    prompt,
    createdAt,
    updatedAt,
    durationMs,
    activity,
  } = run.summary;
  const { name, file, match } = run;
  return {
    ...{ threadId, name, path: file.path, state: stateOf(run, Date.now()), cwd, branch, model },
    ...{ parentThreadId, agentName, prompt, createdAt, updatedAt, durationMs, activity, match },
  };
}

function notify(notice: string): void {
  process.stderr.write(guardWorkflowCommands(`codex-ink: ${sanitize(notice)}\n`, process.env));
}
