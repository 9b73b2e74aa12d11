import { Decompress } from 'fzstd';

const MAGIC = [0x28, 0xb5, 0x2f, 0xfd];
// Four bytes can stand for 128 KB, so small bites are what keeps memory bounded.
const BITE = 512;

export function isCompressed(start: Uint8Array): boolean {
  return MAGIC.every((byte, index) => start[index] === byte);
}

/** Unpacks Zstandard, which Codex turns idle rollouts into. Other bytes pass through. */
export async function* decompress(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const blocks: Uint8Array[] = [];
  const unpacker = new Decompress((block) => blocks.push(block));
  let compressed: boolean | undefined;
  let isEmpty = true;
  for await (const chunk of bytes) {
    compressed ??= isCompressed(chunk);
    if (!compressed) yield chunk;
    else {
      for (let start = 0; start < chunk.length; start += BITE) {
        unpacker.push(chunk.subarray(start, start + BITE));
        isEmpty &&= blocks.length === 0;
        if (blocks.length > 0) yield* blocks.splice(0);
      }
    }
  }
  // A file that is cut short gives what it holds, like any other. If that is nothing, this says why.
  if (compressed && isEmpty) unpacker.push(new Uint8Array(0), true);
}
