import { createAppServerDecoder } from '../protocol/app-server/decode.js';
import type { Event } from '../protocol/event.js';

/** What `thread/start` must be given for the decoder to hear all that it needs. */
export const DECODER_START_PARAMS = {} as const;

export interface ThreadDecoderOptions {
  readonly threadId: string;
  /** The thread's rollout, if it is known by now and is on this machine. */
  rollout(): string | undefined;
  /** Takes the events that were learnt between messages. */
  emit(events: readonly Event[]): void;
}

/** Turns what the server says about one live thread into events. */
export interface ThreadDecoder {
  /** Takes every notification and request about the thread, in order. */
  decode(message: { readonly id?: unknown; readonly method: string; readonly params?: unknown }): readonly Event[];
  close(): void;
}

export function createThreadDecoder({ threadId }: ThreadDecoderOptions): ThreadDecoder {
  return { decode: createAppServerDecoder(threadId), close() {} };
}
