import * as z from 'zod/mini';
import { anything, list, maybe, maybeNumber, maybeText, parseJson, reader, table, text, texts } from '../fields.js';
import type { CallItem, Item, QuestionsItem } from '../items.js';
import { compactJson, mcpContent } from '../parts.js';
import { agentRequest, agentResult } from './agents.js';
import { maybeCommand, scriptItem } from './commands.js';
import { failureReason, type ToolResult, withResult } from './output.js';
import { patchIn, requestedChanges } from './patch.js';

const readArgs = reader({
  cmd: maybeCommand,
  command: maybeCommand,
  input: text,
  path: maybeText,
  questions: list,
  prompt: maybeText,
  sandbox_permissions: text,
  with_escalated_permissions: anything,
  duration_ms: maybeNumber,
});
const terminalId = maybe(z.union([z.string(), z.number()]));
const readPoll = reader({ session_id: terminalId, cell_id: terminalId, chars: text });
const readQuestion = reader({ id: text, question: text });
const readAnswers = reader({ answers: table });
const readAnswer = reader({ answers: texts });
const readContent = reader({ content: anything });

const SHELL_TOOL = /^(?:shell|shell_command|exec_command|local_shell|container\.exec)$/;

/** The item that a tool call begins, if the tool is one that has a running form. */
export function requestedItem(id: string, tool: string, args: unknown): CallItem | undefined {
  const { cmd, command = cmd, input, path, ...more } = readArgs(args);
  const isShell = SHELL_TOOL.test(tool) && command !== undefined;
  const patch = isShell ? patchIn(command) : undefined;
  if (patch !== undefined || tool === 'apply_patch') {
    const changes = requestedChanges(patch ?? (typeof args === 'string' ? args : input));
    return { kind: 'patch', id, status: 'running', changes };
  }
  const unsandboxed = more.sandbox_permissions === 'require_escalated' || more.with_escalated_permissions === true;
  if (isShell) return unsandboxed ? { unsandboxed, ...scriptItem(id, command) } : scriptItem(id, command);
  if (tool === 'sleep') return { kind: 'sleep', id, status: 'running', plannedMs: more.duration_ms };
  if (tool === 'image_gen__imagegen')
    return { kind: 'image', id, status: 'running', action: 'generate', prompt: more.prompt };
  if (tool === 'view_image') return { kind: 'image', id, status: 'running', action: 'view', path };
  const [server = '', ...name] = tool.replace(/^mcp__/, '').split('__');
  if (name.length === 0 || /^(?:goals|clock|web|image_gen|message_user)__/.test(tool))
    return agentRequest(id, tool, args);
  return { kind: 'mcp', id, status: 'running', server, tool: name.join('__'), arguments: compactJson(args) };
}

/** What `write_stdin` looks at and types, or the script that `wait` looks at. */
export function pollOf(args: unknown): { processId: string; text: string } | undefined {
  const { session_id, cell_id, chars } = readPoll(args);
  const id = session_id ?? cell_id;
  return id === undefined ? undefined : { processId: String(id), text: chars };
}

/** An item at its end, when all that is known of that is what the model was told. */
export function answeredItem(open: Item, result: ToolResult): Item {
  const { status, output, durationMs } = result;
  switch (open.kind) {
    case 'command':
      return withResult(open, result);
    case 'patch': {
      const applied = result.exitCode === 0 || /^(?:Success|Done)\b/.test(output);
      if (applied) return { ...open, status };
      return { ...open, status: status === 'completed' ? 'failed' : status, error: failureReason(output) || undefined };
    }
    case 'image':
      return { ...open, status, error: status === 'failed' ? output : undefined };
    case 'sleep':
      return { ...open, status };
    case 'agent':
      return agentResult(open, result);
    case 'mcp': {
      const json = parseJson(output);
      const blocks = readContent(json).content ?? json;
      const content = isBlocks(blocks) ? mcpContent({ content: blocks }) : [{ kind: 'text', text: output } as const];
      return status === 'completed'
        ? { ...open, status, content, durationMs }
        : { ...open, status, error: output || undefined };
    }
    default:
      return open;
  }
}

export function answeredQuestions(id: string, args: unknown, output: string): QuestionsItem {
  const { answers } = readAnswers(parseJson(output));
  const questions = readArgs(args)
    .questions.map(readQuestion)
    .map(({ id, question }) => ({ question, answers: readAnswer(answers[id]).answers }));
  return { kind: 'questions', id, questions };
}

const readBlock = reader({ type: text });

function isBlocks(value: unknown): boolean {
  return Array.isArray(value) && /^(?:text|image|audio|resource|resource_link)$/.test(readBlock(value[0]).type);
}
