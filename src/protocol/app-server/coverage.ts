// Every item and notification of Codex 0.177.4's app-server: where it shows, or why a user does not need it.

/** The decoder turns it into events. */
export const DECODED = 'decoded';
/** It is about the connection or the thread as a whole, so the session handles it. */
export const SESSION = 'session';

/** Each row is a fate, which is one of those two or a reason to show nothing, and the names that share it. */
type Coverage = readonly (readonly [fate: string, names: readonly string[]])[];

export const ITEM_COVERAGE: Coverage = [
  // Left out of a message: `memoryCitation`, which lists Codex's private notes, and `moderation`, which is for ChatGPT.
  [
    DECODED,
    [
      'userMessage',
      'agentMessage',
      'plan',
      'reasoning',
      'commandExecution',
      'fileChange',
      'mcpToolCall',
      'dynamicToolCall',
      'collabAgentToolCall',
      'subAgentActivity',
      'webSearch',
      'imageView',
      'imageGeneration',
      'sleep',
      'enteredReviewMode',
      'exitedReviewMode',
      'contextCompaction',
    ],
  ],
  ["What a hook told the model. The hook's own cell shows its output", ['hookPrompt']],
  ['Context that a client gave to the model, which nobody typed and which did nothing', ['functionCallOutput']],
];

export const NOTIFICATION_COVERAGE: Coverage = [
  [
    DECODED,
    [
      'error',
      'warning',
      'guardianWarning',
      'deprecationNotice',
      'configWarning',
      'turn/started',
      'turn/completed',
      'turn/plan/updated',
      'hook/started',
      'hook/completed',
      'item/started',
      'item/completed',
      'item/agentMessage/delta',
      'item/plan/delta',
      'item/reasoning/summaryTextDelta',
      'item/reasoning/summaryPartAdded',
      'item/reasoning/textDelta',
      'item/commandExecution/outputDelta',
      'item/commandExecution/terminalInteraction',
      'item/fileChange/patchUpdated',
      'item/mcpToolCall/progress',
      'item/autoApprovalReview/started',
      'item/autoApprovalReview/completed',
      'autoApprovalReview/strictReviewRequired',
      'rawResponseItem/completed',
      'serverRequest/resolved',
      'thread/name/updated',
      'thread/tokenUsage/updated',
      'thread/environment/disconnected',
      'mcpServer/startupStatus/updated',
      'model/rerouted',
      'model/verification',
      'model/safetyBuffering/updated',
      'modelProvider/authRecoveryStarted',
      'modelProvider/authRecoveryCompleted',
      'windows/worldWritableWarning',
    ],
  ],
  [
    SESSION,
    [
      'thread/started',
      'thread/status/changed',
      'thread/closed',
      'thread/archived',
      'thread/deleted',
      'thread/reverted',
      'thread/goal/updated',
      'thread/goal/cleared',
      'thread/settings/updated',
      'turn/diff/updated',
      'account/updated',
      'account/rateLimits/updated',
      'account/login/completed',
      'account/gatewayOAuth/changed',
      'skills/changed',
      'fuzzyFileSearch/sessionUpdated',
      'fuzzyFileSearch/sessionCompleted',
      'mcpServer/oauthLogin/completed',
    ],
  ],
  [
    'An item or another notification says the same',
    ['thread/compacted', 'item/fileChange/outputDelta', 'rawResponse/completed'],
  ],
  ['Work goes on as usual, and only a lost connection is news', ['thread/environment/connected']],
  ["Scores for the provider's own apps. A turn that is blocked ends with an error", ['turn/moderationMetadata']],
  [
    "It keeps the desktop app's sidebar in step, and changes nothing in a conversation",
    [
      'thread/readState/changed',
      'thread/unarchived',
      'thread/section/changed',
      'thread/attachment/updated',
      'thread/project/updated',
      'project/changed',
      'app/list/updated',
      'remoteControl/status/changed',
    ],
  ],
  [
    "A guess at the user's next message, or another client's queue. A message shows when it is sent",
    ['thread/prediction/updated', 'thread/queue/changed'],
  ],
  [
    'It follows only a request that codex-ink does not make',
    [
      'thread/sample/textDelta',
      'thread/search/partial',
      'command/exec/outputDelta',
      'process/outputDelta',
      'process/exited',
      'fs/changed',
      'mcpServer/event/stream/notification',
      'externalAgentConfig/import/progress',
      'externalAgentConfig/import/completed',
      'windowsSandbox/setupCompleted',
    ],
  ],
  [
    'Part of a voice conversation, which codex-ink does not hold. The turns that one starts show as usual',
    [
      'thread/realtime/started',
      'thread/realtime/itemAdded',
      'thread/realtime/item/started',
      'thread/realtime/item/transcript/delta',
      'thread/realtime/item/completed',
      'thread/realtime/transcript/delta',
      'thread/realtime/transcript/done',
      'thread/realtime/outputAudio/delta',
      'thread/realtime/sdp',
      'thread/realtime/error',
      'thread/realtime/closed',
    ],
  ],
];

export const HIDDEN_ITEMS: ReadonlySet<string> = new Set(
  ITEM_COVERAGE.flatMap(([fate, names]) => (fate === DECODED ? [] : names)),
);
