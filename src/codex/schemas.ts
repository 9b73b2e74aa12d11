// The parts that Codex's replies and notifications share. Each is built when it is first needed, as start-up is short.
import * as z from 'zod/mini';
import { isObject } from '../protocol/fields.js';
import type { ApprovalPolicy, ApprovalsReviewer, ConfigValues, SandboxPolicy } from './params.js';

/** Null or missing reads as `undefined`. A value of another type is an error. */
export function optional<Schema extends z.ZodMiniType>(schema: Schema) {
  return z.pipe(
    z.nullish(schema),
    z.transform((value: z.output<Schema> | null | undefined) => value ?? undefined),
  );
}

export const maybeString = optional(z.string());

export const configValues = () => z.custom<ConfigValues, unknown>(isObject);

/** These go back to Codex as they came, so they are not taken apart. */
export const permissionFields = () => ({
  approvalPolicy: z.custom<ApprovalPolicy>((value) => typeof value === 'string' || isObject(value)),
  approvalsReviewer: optional(z.custom<ApprovalsReviewer>((value) => typeof value === 'string')),
  activePermissionProfile: optional(z.object({ id: z.string() })),
});

export const sandboxPolicy = () =>
  z.custom<SandboxPolicy>((value) => isObject(value) && typeof value.type === 'string');

export const collaborationMode = () => optional(z.object({ mode: z.string() }));

export const threadStatus = () => z.object({ type: z.string(), activeFlags: z.optional(z.array(z.string())) });

export const threadInfo = () =>
  z.object({
    id: z.string(),
    name: maybeString,
    preview: z.string(),
    cwd: z.string(),
    path: maybeString,
    cliVersion: z.string(),
    ephemeral: z.boolean(),
    createdAt: z.number(),
    updatedAt: z.number(),
    status: threadStatus(),
    source: z.unknown(),
    agentNickname: maybeString,
    gitInfo: optional(z.object({ branch: maybeString })),
  });

/** Its items are for the decoder, which reads them loosely. */
export const turn = () =>
  z.object({
    id: z.string(),
    status: z.string(),
    items: z.array(z.unknown()),
    error: z.optional(z.unknown()),
    startedAt: optional(z.number()),
    completedAt: optional(z.number()),
    durationMs: optional(z.number()),
  });

export const goal = () =>
  z.object({
    objective: z.string(),
    status: z.string(),
    tokenBudget: optional(z.number()),
    tokensUsed: z.number(),
    timeUsedSeconds: z.number(),
  });

const limitWindow = () =>
  optional(
    z.object({ usedPercent: z.number(), windowDurationMins: optional(z.number()), resetsAt: optional(z.number()) }),
  );

export const rateLimits = () =>
  z.object({ limitId: maybeString, limitName: maybeString, primary: limitWindow(), secondary: limitWindow() });

export function page<Entry extends z.ZodMiniType>(entry: Entry) {
  return z.object({ data: z.array(entry), nextCursor: maybeString });
}

export type Parsed<Build extends () => z.ZodMiniType> = z.output<ReturnType<Build>>;
export type ThreadInfo = Parsed<typeof threadInfo>;
export type Turn = Parsed<typeof turn>;
export type Goal = Parsed<typeof goal>;
export type RateLimits = Parsed<typeof rateLimits>;

const built = new WeakMap<() => z.ZodMiniType, z.ZodMiniType>();

/** Throws, naming the field, if Codex's message about `method` is not as this release of ours expects. */
export function parseStrictly(method: string, build: () => z.ZodMiniType, value: unknown): unknown {
  const schema = built.get(build) ?? build();
  built.set(build, schema);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const field = result.error.issues[0]?.path.join('.') || 'the whole of it';
  throw new Error(`Codex sent ${method} in a form that codex-ink does not know (${field}).`);
}
