// A thread is named as Codex's TUI names it: by a helper thread that is never saved and can run nothing.

import type { RequestParams, UserInput } from '../../codex/params.js';
import { isOldestRelease } from '../../codex/setup.js';
import { isObject, parseJson } from '../../protocol/fields.js';
import { sanitize } from '../../text/sanitize.js';
import { fittingLength } from '../../text/width.js';
import { answerOnlyConfig } from '../../workspace/answer-only.js';
import { nextNotification } from '../../workspace/next-notification.js';
import type { CommandContext } from '../commands/context.js';

const LONGEST_TITLE = 36;
const PROMPT_LENGTH = 2000;
const TIMEOUT_MS = 30_000;
const INSTRUCTIONS = `Write a title for the task below, on one line, in at most five words and ${LONGEST_TITLE} \
characters. Use the language of the task, begin with a verb, and keep ticket numbers as they are. Use no quotes, \
Markdown or full stop. Do not carry out the task.`;
const SCHEMA = {
  type: 'object',
  properties: { title: { type: 'string', minLength: 1, maxLength: LONGEST_TITLE } },
  required: ['title'],
  additionalProperties: false,
};
const TOOL_FEATURES = `code_mode code_mode_only image_generation request_permissions_tool shell_snapshot shell_tool
  sleep_tool standalone_web_search tool_suggest unified_exec view_image`;

/** Names the thread after `prompt`, unless somebody has named it by then. */
export async function giveTitle(context: CommandContext, prompt: string): Promise<void> {
  const { thread } = context;
  if (isOldestRelease(context.workspace.setup)) return;
  const name = await askForTitle(context, prompt);
  if (name && (await thread.request('thread/read', {})).thread.name === undefined && !thread.state.run.session.name)
    await thread.request('thread/name/set', { name });
}

async function askForTitle(context: CommandContext, prompt: string): Promise<string | undefined> {
  const { client } = context.workspace;
  const threadId = (await client.request('thread/start', helperParams(context))).thread.id;
  const text = `${INSTRUCTIONS}\n\nTask:\n${prompt.slice(0, fittingLength(prompt, 0, PROMPT_LENGTH))}`;
  const input: UserInput[] = [{ type: 'text', text, text_elements: [] }];
  const completed = nextNotification(context.workspace, 'turn/completed', (each) => each.threadId === threadId);
  const timer = setTimeout(() => client.interrupt(threadId, '').catch(() => {}), TIMEOUT_MS).unref();
  try {
    await client.request('turn/start', { threadId, input, outputSchema: SCHEMA });
    return titleIn((await completed).turn.items?.at(-1));
  } finally {
    clearTimeout(timer);
    await client.request('thread/unsubscribe', { threadId });
  }
}

function helperParams({ thread, workspace: { setup } }: CommandContext): RequestParams['thread/start'] {
  const { model, effort, cwd } = thread.state.settings;
  return {
    model,
    cwd,
    ephemeral: true,
    threadSource: 'thread_title',
    sandbox: 'read-only',
    approvalPolicy: 'never',
    environments: [],
    config: {
      ...setup.profile,
      ...answerOnlyConfig(setup, TOOL_FEATURES.split(/\s+/)),
      ...(effort && { model_reasoning_effort: 'low' }),
      'skills.include_instructions': false,
      'tools.update_plan.enabled': false,
      'tools.experimental_request_user_input.enabled': false,
      web_search: 'disabled',
    },
  };
}

function titleIn(message: unknown): string | undefined {
  const answer = isObject(message) && typeof message.text === 'string' ? parseJson(message.text) : undefined;
  if (!isObject(answer) || typeof answer.title !== 'string') return undefined;
  const title = sanitize(answer.title.replace(/\s+/g, ' ')).trim();
  return title.slice(0, fittingLength(title, 0, 2 * LONGEST_TITLE));
}
