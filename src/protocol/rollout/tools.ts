import { anything, list, maybeText, parseJson, reader, table, text, texts } from '../fields.js';
import type { Item, QuestionsItem } from '../items.js';
import { compactJson, mcpContent } from '../parts.js';
import { agentRequest, agentResult } from './agents.js';
import { maybeCommand, scriptItem } from './commands.js';
import { type ToolResult, withResult } from './output.js';
import { patchIn, requestedChanges } from './patch.js';

const readArgs = reader({ cmd: maybeCommand, command: maybeCommand, input: text, path: maybeText, questions: list });
const readQuestion = reader({ id: text, question: text });
const readAnswers = reader({ answers: table });
const readAnswer = reader({ answers: texts });
const readContent = reader({ content: anything });

const SHELL_TOOL = /^(?:shell|shell_command|exec_command|local_shell|container\.exec)$/;

/** The item that a tool call begins, if the tool is one that has a running form. */
export function requestedItem(id: string, tool: string, args: unknown): Item | undefined {
  const { cmd, command = cmd, input, path } = readArgs(args);
  const isShell = SHELL_TOOL.test(tool) && command !== undefined;
  const patch = isShell ? patchIn(command) : undefined;
  if (patch !== undefined || tool === 'apply_patch') {
    const changes = requestedChanges(patch ?? (typeof args === 'string' ? args : input));
    return { kind: 'patch', id, status: 'running', changes };
  }
  if (isShell) return scriptItem(id, command);
  if (tool === 'view_image') return { kind: 'image', id, status: 'running', action: 'view', path };
  const [server = '', ...name] = tool.replace(/^mcp__/, '').split('__');
  if (name.length === 0) return agentRequest(id, tool, args);
  return { kind: 'mcp', id, status: 'running', server, tool: name.join('__'), arguments: compactJson(args) };
}

/** An item at its end, when all that is known of that is what the model was told. */
export function answeredItem(open: Item, result: ToolResult): Item {
  const { status, output, durationMs } = result;
  switch (open.kind) {
    case 'command':
      return withResult(open, result);
    case 'patch': {
      const applied = result.exitCode === 0 || /^(?:Success|Done)\b/.test(output);
      return { ...open, status: status === 'completed' && !applied ? 'failed' : status };
    }
    case 'image':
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
