import * as z from 'zod/mini';
import {
  collaborationMode,
  configValues,
  goal,
  maybeString,
  type Parsed,
  parseStrictly,
  permissionFields,
  rateLimits,
  sandboxPolicy,
  threadInfo,
  threadStatus,
  turn,
} from './schemas.js';

export type RequestId = string | number;

/** A notification or, with an id, a request. */
export interface ServerMessage {
  readonly id?: RequestId;
  readonly method: string;
  readonly params?: unknown;
}

const aboutThread = () => z.object({ threadId: z.string() });

/** The notifications that a session acts on. Those that become cells are the decoder's. */
export const NOTIFICATIONS = {
  'account/rateLimits/updated': () => z.object({ rateLimits: rateLimits() }),
  'account/updated': () => z.object({ authMode: maybeString, reason: maybeString }),
  'account/login/completed': () => z.object({ loginId: maybeString, success: z.boolean(), error: maybeString }),
  'mcpServer/oauthLogin/completed': () => z.object({ name: z.string(), success: z.boolean(), error: maybeString }),
  'skills/changed': () => z.object({}),
  'fuzzyFileSearch/sessionUpdated': () =>
    z.object({ sessionId: z.string(), query: z.string(), files: z.array(z.object({ path: z.string() })) }),
  'fuzzyFileSearch/sessionCompleted': () => z.object({ sessionId: z.string() }),
  'serverRequest/resolved': () => z.object({ requestId: z.union([z.string(), z.number()]) }),
  'thread/started': () => z.object({ thread: threadInfo() }),
  'thread/status/changed': () => z.object({ threadId: z.string(), status: threadStatus() }),
  'thread/closed': aboutThread,
  'thread/archived': aboutThread,
  'thread/deleted': aboutThread,
  'thread/reverted': aboutThread,
  'thread/goal/updated': () => z.object({ goal: goal() }),
  'thread/goal/cleared': aboutThread,
  'thread/settings/updated': () =>
    z.object({
      threadSettings: z.object({
        model: z.string(),
        effort: maybeString,
        serviceTier: maybeString,
        cwd: z.string(),
        sandboxPolicy: sandboxPolicy(),
        collaborationMode: collaborationMode(),
        ...permissionFields(),
      }),
    }),
  'turn/completed': () =>
    z.object({ threadId: z.string(), turn: z.partial(z.pick(turn(), { items: true, error: true })) }),
  'turn/diff/updated': () => z.object({ diff: z.string() }),
  'item/autoApprovalReview/completed': () =>
    z.object({
      reviewId: z.string(),
      turnId: z.string(),
      startedAtMs: z.number(),
      completedAtMs: z.number(),
      decisionSource: z.string(),
      review: z.object({
        status: z.string(),
        riskLevel: maybeString,
        userAuthorization: maybeString,
        rationale: maybeString,
      }),
      action: configValues(),
    }),
} satisfies Record<string, () => z.ZodMiniType>;

export type NotificationName = keyof typeof NOTIFICATIONS;

export type NotificationParams<Each extends NotificationName> = Parsed<(typeof NOTIFICATIONS)[Each]>;
export type Notification = {
  [Each in NotificationName]: { method: Each; params: NotificationParams<Each> };
}[NotificationName];

/** Nothing for a message that is not in the table. Throws if one that is has changed its form. */
export function readNotification({ method, params }: ServerMessage): Notification | undefined {
  if (!Object.hasOwn(NOTIFICATIONS, method)) return undefined;
  return {
    method,
    params: parseStrictly(method, NOTIFICATIONS[method as NotificationName], params ?? {}),
  } as Notification;
}
