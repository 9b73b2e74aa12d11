import type { Decoder } from './event.js';
import { createExecDecoder } from './exec/decode.js';
import { createEarlyExecDecoder } from './exec/early.js';
import { isObject } from './fields.js';
import { createRolloutDecoder } from './rollout/decode.js';

export interface Detected {
  readonly kind: 'exec' | 'rollout';
  readonly decode: Decoder;
}

type Fields = Readonly<Record<string, unknown>>;

/** A new decoder for the run that `record` is part of, yet to be given that record. Undefined if it is not Codex's. */
export function detectDecoder(record: unknown): Detected | undefined {
  if (!isObject(record)) return undefined;
  const type = typeof record.type === 'string' ? record.type : '';
  if (isExec(type, record)) return { kind: 'exec', decode: createExecDecoder() };
  if (isRollout(type, record)) return { kind: 'rollout', decode: createRolloutDecoder() };
  return isEarlyExec(record) ? { kind: 'exec', decode: createEarlyExecDecoder() } : undefined;
}

function isExec(type: string, record: Fields): boolean {
  if (/^item\.(?:started|updated|completed)$/.test(type)) return isObject(record.item);
  if (type === 'session.created') return typeof record.session_id === 'string';
  // Any log may have a line of this type, but Codex's has nothing else in it.
  if (type === 'error') return typeof record.message === 'string' && Object.keys(record).length === 2;
  return /^(?:thread\.started|turn\.(?:started|completed|failed))$/.test(type);
}

function isRollout(type: string, record: Fields): boolean {
  if (isObject(record.payload)) return /^(?:session_meta|turn_context|response_item|event_msg|compacted)$/.test(type);
  const isBareHeader =
    type === '' && typeof record.id === 'string' && 'timestamp' in record && 'instructions' in record;
  return (
    isBareHeader || record.record_type === 'state' || (/^function_call(?:_output)?$/.test(type) && 'call_id' in record)
  );
}

function isEarlyExec(record: Fields): boolean {
  const type = isObject(record.msg) && typeof record.id === 'string' ? record.msg.type : undefined;
  if (typeof type === 'string') return /^(?:task|agent|exec|session|token|patch|mcp)_/.test(type);
  return 'workdir' in record && 'sandbox' in record && 'approval' in record;
}
