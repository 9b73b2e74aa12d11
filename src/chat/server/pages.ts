import { list, maybeText, reader } from '../../protocol/fields.js';
import type { Chat } from '../chat.js';

const readPage = reader({ data: list, nextCursor: maybeText });

/** The entries of one of the server's lists, a page at a time, for as long as they are wanted. */
export async function* pages({ server }: Chat, method: string, params: object = {}): AsyncGenerator<unknown[], void> {
  let cursor: string | undefined;
  do {
    const { data, nextCursor } = readPage(await server.request(method, { limit: 100, ...params, cursor }));
    yield data;
    cursor = nextCursor === cursor ? undefined : nextCursor;
  } while (cursor !== undefined);
}

export async function firstPage(chat: Chat, method: string, params: object = {}): Promise<unknown[]> {
  return (await pages(chat, method, params).next()).value ?? [];
}
