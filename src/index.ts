// The library: all of codex-ink but its screens. It loads no React.

export { UserError } from './errors.js';
export type { AskOptions } from './exec/ask.js';
export { ask } from './library/ask.js';
export { type RunInput, readSteps, readWhole } from './library/read.js';
export { type DisplayOptions, type RenderOptions, renderMarkdown, renderText } from './library/render.js';
export { createAppServerDecoder } from './protocol/app-server/decode.js';
export type { Decoder, Event, SessionInfo, TurnOutcome, Usage } from './protocol/event.js';
export { createExecDecoder } from './protocol/exec/decode.js';
export type { CallStatus, FileChange, Item } from './protocol/items.js';
export { createRolloutDecoder } from './protocol/rollout/decode.js';
export type { Cell, CellOf } from './run/cells.js';
export { hasFailed } from './run/failure.js';
export { outputText } from './run/output.js';
export { EMPTY_RUN, type Run, type Step, type TurnStatus } from './run/run.js';
export { update } from './run/update.js';
export { type AgentWork, readAgents } from './run-files/agents.js';
export { maskSecrets } from './secrets/mask.js';
