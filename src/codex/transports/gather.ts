const GATHER_MS = 45;
// More than this in one wait is a flood, and waiting would hold Codex up.
const FLOOD_CHARACTERS = 16 * 1024;
const FLOOD_LASTS_MS = 500;
const TEXT_DELTA = '{"method":"item/agentMessage/delta"';

/**
 * Waking for each of hundreds of deltas a second costs more than drawing them. So while text trickles in,
 * `source` is left to gather for a little less than a frame between reads. Gives what to call with each message.
 */
export function gathering(
  source: { pause(): unknown; resume(): unknown },
  read: (message: string) => void,
): (message: string) => void {
  let gathered = 0;
  let floodedAt = 0;
  let isTrickling = false;

  function rest(): void {
    if (gathered > FLOOD_CHARACTERS) floodedAt = Date.now();
    gathered = 0;
    if (!isTrickling || Date.now() - floodedAt < FLOOD_LASTS_MS) return;
    source.pause();
    setTimeout(() => source.resume(), GATHER_MS);
  }

  return (message) => {
    // By then all that was waiting has been read.
    if (gathered === 0) setImmediate(rest);
    gathered += message.length;
    isTrickling = message.startsWith(TEXT_DELTA);
    read(message);
  };
}
