import type { Fact } from '../dialogs/approval.js';
import { anything, list, maybeText, reader, table, text, texts } from '../protocol/fields.js';
import type { Run } from '../run/run.js';
import { BOLD, CYAN } from '../text/line.js';

const readAsker = reader({ threadId: maybeText });
const readProfile = reader({ network: table, fileSystem: anything });
const readFileSystem = reader({ read: texts, write: texts, entries: list });
const readEntry = reader({ path: anything, access: text });
const readPath = reader({ path: maybeText, pattern: maybeText, value: anything });
const readSpecialPath = reader({ kind: maybeText, path: maybeText, subpath: maybeText });

/** Names the sub-agent that asks, as Codex does. Nothing for the thread that is on screen. */
export function askerFact(params: unknown, { session }: Run): Fact {
  const { threadId } = readAsker(params);
  const isOther = threadId !== undefined && session.threadId !== undefined && threadId !== session.threadId;
  return ['Thread', isOther ? `Agent (${threadId.slice(0, 8)})` : undefined, BOLD];
}

export function reasonFact(reason: string | undefined): Fact {
  return ['Reason', reason, { italic: true }];
}

/** Everything that a permission profile would grant, such as "network; read `/etc`; write `/tmp/a`, `/tmp/b`". */
export function permissionFact(profile: unknown): Fact {
  const { network, fileSystem } = readProfile(profile);
  const { read, write, entries } = readFileSystem(fileSystem);
  const paths = new Map([
    ['read', new Set(read)],
    ['write', new Set(write)],
  ]);
  for (const { path, access } of entries.map(readEntry)) {
    paths.set(access, (paths.get(access) ?? new Set<string>()).add(pathName(path)));
  }
  const rules = [...paths]
    .filter(([, names]) => names.size > 0)
    .map(([access, names]) => `${access} \`${[...names].join('`, `')}\``);
  return ['Permission rule', [...(network.enabled ? ['network'] : []), ...rules].join('; '), CYAN];
}

function pathName(location: unknown): string {
  const { path, pattern, value } = readPath(location);
  const special = readSpecialPath(value);
  const base = special.path ?? (special.kind && `:${special.kind}`);
  return path ?? pattern ?? (base ? [base, special.subpath].filter(Boolean).join('/') : `${JSON.stringify(location)}`);
}
