import * as z from 'zod/mini';
import type { Method } from './params.js';
import {
  collaborationMode,
  configValues,
  goal,
  maybeString,
  optional,
  type Parsed,
  page,
  permissionFields,
  rateLimits,
  sandboxPolicy,
  threadInfo,
  turn,
} from './schemas.js';

const opened = () =>
  z.object({
    thread: threadInfo(),
    model: z.string(),
    reasoningEffort: maybeString,
    serviceTier: maybeString,
    cwd: z.string(),
    instructionSources: z.optional(z.array(z.string())),
    sandbox: sandboxPolicy(),
    ...permissionFields(),
  });

const aboutThread = () => z.object({ thread: threadInfo() });

const model = () =>
  z.object({
    model: z.string(),
    description: z.string(),
    hidden: z.boolean(),
    /** From the least to the most. */
    supportedReasoningEfforts: z.array(z.object({ reasoningEffort: z.string(), description: z.string() })),
    defaultReasoningEffort: z.string(),
    serviceTiers: z.optional(z.array(z.object({ id: z.string(), name: z.string(), description: z.string() }))),
  });

const skill = () =>
  z.object({
    name: z.string(),
    description: z.string(),
    shortDescription: maybeString,
    interface: optional(z.object({ shortDescription: maybeString })),
    path: z.string(),
    enabled: z.boolean(),
  });

const hook = () =>
  z.object({
    key: z.string(),
    eventName: z.string(),
    matcher: maybeString,
    handlerType: z.string(),
    command: maybeString,
    server: maybeString,
    tool: maybeString,
    source: z.string(),
    sourcePath: z.string(),
    enabled: z.boolean(),
    isManaged: z.boolean(),
    currentHash: z.string(),
    trustStatus: z.string(),
  });

/** What an administrator allows. A list that is missing allows everything. */
const requirements = () =>
  z.object({
    allowedLoginMethods: optional(z.array(z.string())),
    allowedApprovalPolicies: optional(z.array(z.unknown())),
    allowedApprovalsReviewers: optional(z.array(z.string())),
    allowedSandboxModes: optional(z.array(z.string())),
  });

/** The fields that we read in Codex's replies. The reply to any other method only says that it was done. */
export const REPLIES = {
  initialize: () => z.object({ codexHome: z.string(), userAgent: z.string() }),
  'account/read': () =>
    z.object({
      account: optional(z.object({ type: z.string(), email: maybeString, planType: maybeString })),
      requiresOpenaiAuth: z.boolean(),
    }),
  'account/login/start': () =>
    z.object({
      type: z.string(),
      loginId: maybeString,
      authUrl: maybeString,
      verificationUrl: maybeString,
      userCode: maybeString,
    }),
  'account/usage/read': () =>
    z.object({
      summary: z.object({ lifetimeTokens: optional(z.number()), peakDailyTokens: optional(z.number()) }),
      dailyUsageBuckets: optional(z.array(z.object({ startDate: z.string(), tokens: z.number() }))),
    }),
  'configRequirements/read': () => z.object({ requirements: optional(requirements()) }),
  'account/rateLimits/read': () =>
    z.object({
      rateLimits: rateLimits(),
      rateLimitsByLimitId: optional(z.record(z.string(), z.optional(rateLimits()))),
    }),
  'config/read': () =>
    z.object({
      config: configValues(),
      layers: optional(
        z.array(
          z.object({ name: z.object({ type: z.string() }), config: configValues(), disabledReason: maybeString }),
        ),
      ),
    }),
  'experimentalFeature/list': () =>
    page(
      z.object({
        name: z.string(),
        enabled: z.boolean(),
        stage: z.string(),
        displayName: maybeString,
        description: maybeString,
      }),
    ),
  'fs/getMetadata': () => z.object({ isDirectory: z.boolean() }),
  'hooks/list': () =>
    z.object({
      data: z.array(
        z.object({
          hooks: z.array(hook()),
          warnings: z.array(z.string()),
          errors: z.array(z.object({ path: z.string(), message: z.string() })),
        }),
      ),
    }),
  'mcpServer/oauth/login': () => z.object({ authorizationUrl: z.string() }),
  'mcpServerStatus/list': () =>
    page(
      z.object({
        name: z.string(),
        authStatus: z.string(),
        tools: z.record(z.string(), z.unknown()),
        toolsError: maybeString,
        resources: z.array(z.object({ uri: z.string() })),
      }),
    ),
  'model/list': () => page(model()),
  'permissionProfile/list': () =>
    page(z.object({ id: z.string(), description: maybeString, allowed: optional(z.boolean()) })),
  'skills/list': () => z.object({ data: z.array(z.object({ skills: z.array(skill()) })) }),
  'thread/start': opened,
  'thread/fork': opened,
  'thread/resume': () =>
    z.extend(opened(), { collaborationMode: collaborationMode(), initialTurnsPage: optional(page(turn())) }),
  'thread/read': aboutThread,
  'thread/revert': aboutThread,
  'thread/rollback': aboutThread,
  'thread/list': () => page(threadInfo()),
  'thread/loaded/list': () => page(z.string()),
  'thread/turns/list': () => page(turn()),
  'thread/goal/get': () => z.object({ goal: optional(goal()) }),
  'thread/goal/set': () => z.object({ goal: goal() }),
  'thread/backgroundTerminals/list': () =>
    page(z.object({ itemId: z.string(), processId: z.string(), command: z.string() })),
  'turn/settings/update': () => z.object({ status: z.string() }),
} satisfies { [Name in Method]?: () => z.ZodMiniType };

export type Reply<Name extends Method> = Name extends keyof typeof REPLIES ? Parsed<(typeof REPLIES)[Name]> : unknown;

/** The reply to a start, a resume or a fork. */
export type Opened = Reply<'thread/start'> & Partial<Reply<'thread/resume'>>;
export type Model = Parsed<typeof model>;
export type Hook = Parsed<typeof hook>;
export type Requirements = Parsed<typeof requirements>;
export type Account = NonNullable<Reply<'account/read'>['account']>;
