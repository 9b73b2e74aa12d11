import type { LabelledText } from '../dialogs/approval.js';
import { anything, list, maybeText, reader, table, text, texts } from '../protocol/fields.js';
import { BOLD, CYAN } from '../text/line.js';

const readProfile = reader({ network: table, fileSystem: anything });
const readFileSystem = reader({ read: texts, write: texts, entries: list });
const readEntry = reader({ path: anything, access: text });
const readPath = reader({ path: maybeText, pattern: maybeText, value: anything });
const readSpecialPath = reader({ kind: maybeText, path: maybeText, subpath: maybeText });

export function agentDetail(agent: string | undefined): LabelledText {
  return ['Agent', agent, BOLD];
}

export function reasonDetail(reason: string | undefined): LabelledText {
  return ['Reason', reason, { italic: true }];
}

/** Everything that a permission profile would grant, such as "network; read `/etc`; write `/tmp/a`, `/tmp/b`". */
export function permissionDetail(profile: unknown): LabelledText {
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
