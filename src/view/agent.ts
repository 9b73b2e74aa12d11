import type { CellOf } from '../run/cells.js';
import { CYAN, DIM, GREEN, type Line, MAGENTA, PLAIN, RED, type Span, type Style, span, YELLOW } from '../text/line.js';
import { callHeader, callLines, callTitle } from './call.js';
import type { ViewContext } from './context.js';
import { plural } from './format.js';
import { reasonLines } from './reason.js';
import { BRANCH, SPACE, shorten, withGutter } from './rows.js';

type AgentCell = CellOf<'agent'>;
type Agent = AgentCell['agents'][number];

const TITLES = new Map<string, readonly [running: string, completed: string]>([
  ['spawnAgent', ['Spawning', 'Spawned']],
  ['sendInput', ['Sending input to', 'Sent input to']],
  ['sendMessage', ['Sending a message to', 'Sent a message to']],
  ['followupTask', ['Sending a task to', 'Sent a task to']],
  ['resumeAgent', ['Resuming', 'Resumed']],
  ['interruptAgent', ['Interrupting', 'Interrupted']],
  ['closeAgent', ['Closing', 'Closed']],
  ['listAgents', ['Listing', 'Listed']],
  ['completed', ['Finishing', 'Finished']],
  ['wait', ['Waiting for', 'Finished waiting']],
]);
const STATES = new Map<string, readonly [label: string, style: Style]>([
  ['pendingInit', ['Pending init', CYAN]],
  ['running', ['Running', { ...CYAN, bold: true }]],
  ['interrupted', ['Interrupted', YELLOW]],
  ['completed', ['Completed', GREEN]],
  ['errored', ['Error', RED]],
  ['shutdown', ['Shutdown', PLAIN]],
  ['notFound', ['Not found', RED]],
]);
const PROMPT_LENGTH = 160;
const MESSAGE_LENGTH = 240;

export function agentLines(cell: AgentCell, view: ViewContext): Line[] {
  const { status, tool, model, effort } = cell;
  if (tool === 'report') return reportLines(cell, view);
  const [running, completed] = TITLES.get(tool) ?? [`Calling ${tool} on`, `Called ${tool} on`];
  const header = callHeader(status, callTitle(status, { running, completed, noun: `${tool} call to` }), view);
  if (!isFinishedWait(cell)) header.push(SPACE, subjectOf(cell));
  const settings = [model, effort].filter(Boolean).join(' ');
  if (tool === 'spawnAgent' && settings) header.push(SPACE, span(`(${settings})`, MAGENTA));
  return callLines(cell, header, view, () =>
    cell.error ? reasonLines(cell.error, view, BRANCH) : withGutter(detailLines(cell, view), BRANCH),
  );
}

function reportLines(cell: AgentCell, view: ViewContext): Line[] {
  const [agent] = cell.agents;
  const title = cell.status === 'failed' ? 'Error from' : agent?.state === 'completed' ? 'Answer from' : 'Message from';
  const header = [...callHeader(cell.status, title, view), SPACE, subjectOf(cell)];
  return callLines(cell, header, view, () => reasonLines(agent?.message, view, BRANCH));
}

function isFinishedWait({ tool, status }: AgentCell): boolean {
  return tool === 'wait' && status === 'completed';
}

function subjectOf({ tool, agents }: AgentCell): Span {
  const [only, second] = agents;
  if (tool === 'listAgents' && !only) return span('agents', { bold: true });
  if (only && !second) return nameOf(only);
  return span(only ? plural(agents.length, 'agent') : 'an agent', { bold: true });
}

function detailLines(cell: AgentCell, view: ViewContext): Line[] {
  const { tool, status, prompt, agents } = cell;
  const reported = agents.filter(({ state }) => state !== undefined);
  const reports = reported.map((agent): Line => [nameOf(agent), span(': ', DIM), ...stateOf(agent, view)]);
  // A wait that names no agents says nothing of how they fared.
  if (isFinishedWait(cell) && agents.length > 0 && reports.length === 0) return [[span('No agents completed yet')]];
  if (isFinishedWait(cell) || tool === 'listAgents' || status === 'failed') return reports;
  if (tool === 'resumeAgent') return reported.map((agent) => stateOf(agent, view));
  if (prompt?.trim()) return [[span(preview(prompt, PROMPT_LENGTH, view))]];
  return agents.length > 1 ? agents.map((agent) => [nameOf(agent)]) : [];
}

function nameOf({ name, threadId }: Agent): Span {
  return name ? span(name, { ...CYAN, bold: true }) : span(threadId, CYAN);
}

function stateOf({ state = '', message }: Agent, view: ViewContext): Line {
  const [label, style] = STATES.get(state) ?? [state, PLAIN];
  const said = message?.trim() ? [span(' - ', DIM), span(preview(message, MESSAGE_LENGTH, view))] : [];
  return [span(label, style), ...said];
}

function preview(text: string, length: number, view: ViewContext): string {
  const flat = text.trim().replace(/\s+/g, ' ');
  return view.detail === 'full' ? flat : shorten(flat, length);
}
