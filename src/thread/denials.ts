import type { NotificationParams } from '../codex/notifications.js';
import type { ConfigValues, Json } from '../codex/params.js';
import { isObject } from '../protocol/fields.js';
import { scriptOf } from '../shell/command.js';

/** An action that automatic review refused, and that the user may allow for one more try. */
export interface Denial {
  readonly id: string;
  /** What was to run or change. */
  readonly subject: string;
  readonly rationale?: string;
  /** The review, as Codex wants it back. */
  readonly event: Json;
}

type Review = NotificationParams<'item/autoApprovalReview/completed'>;

/** The fields of an action that hold one of Codex's own words, and not the model's. */
const WORD_FIELDS = new Set(['type', 'source', 'protocol']);

export function denialIn(completed: Review): Denial | undefined {
  const { reviewId: id, review, action } = completed;
  if (review.status !== 'denied') return undefined;
  const event = respell({
    id,
    turnId: completed.turnId,
    startedAtMs: completed.startedAtMs,
    completedAtMs: completed.completedAtMs,
    decisionSource: completed.decisionSource,
    ...review,
    action,
  });
  return { id, subject: subjectOf(action), rationale: review.rationale, event };
}

function subjectOf(action: ConfigValues): string {
  const { type, command, argv, files, target, server, toolName, stdin, permissions } = action;
  if (typeof command === 'string') return scriptOf(command);
  if (Array.isArray(argv)) return scriptOf(argv.map(String));
  if (Array.isArray(files)) return `edit ${files.join(', ')}`;
  if (type === 'networkAccess') return `reach ${target}`;
  if (type === 'mcpToolCall') return `call ${server}.${toolName}`;
  if (type === 'writeStdin') return `type ${JSON.stringify(stdin)} into a terminal`;
  return type === 'requestPermissions' ? `get permissions ${JSON.stringify(permissions)}` : JSON.stringify(action);
}

/** Codex reports a review in camel case, and takes it back only in snake case. */
function respell(value: Json | undefined, field = ''): Json {
  if (Array.isArray(value)) return value.map((each) => respell(each));
  if (typeof value === 'string' && WORD_FIELDS.has(field)) return snakeCase(value);
  if (!isObject(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [snakeCase(key), respell(each, key)]));
}

function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
