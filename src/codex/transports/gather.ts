import type { Transport } from './transport.js';

/** A little more than the beat of frames, so that each read is drawn at once. */
const LONGEST_REST_MS = 64;
/** With more than this waiting, the pipe may fill and hold Codex up. */
const MOST_GATHERED = 16 * 1024;
const TEXT_DELTA = '{"method":"item/agentMessage/delta"';

/**
 * Waking for each of hundreds of deltas a second costs more than drawing them. So while text streams, `source` is left
 * to gather between reads. The rests start short and grow, so a short answer is not kept waiting.
 */
export function gathering(transport: Transport, source: { pause(): unknown; resume(): unknown }): Transport {
  let restMs = 0;
  let gathered = 0;
  let isStreaming = false;
  let resting: NodeJS.Timeout | undefined;

  function rest(): void {
    if (!isStreaming) restMs = 0;
    else restMs = gathered > MOST_GATHERED ? restMs * 0.7 : Math.min(LONGEST_REST_MS, restMs * 1.3 + 1);
    gathered = 0;
    if (restMs < 1 || resting) return;
    source.pause();
    resting = setTimeout(wake, restMs);
  }

  function wake(): void {
    clearTimeout(resting);
    resting = undefined;
    source.resume();
  }

  return {
    listen: (listener) =>
      transport.listen({
        ...listener,
        message(text) {
          // By then all that was waiting has been read.
          if (gathered === 0) setImmediate(rest);
          gathered += text.length;
          isStreaming = text.startsWith(TEXT_DELTA);
          listener.message(text);
        },
      }),
    send(text) {
      transport.send(text);
      // Somebody waits for the reply, as after Esc.
      restMs = 0;
      if (resting) wake();
    },
    close: () => transport.close(),
  };
}
