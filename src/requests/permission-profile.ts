import * as z from 'zod/mini';
import { isObject } from '../protocol/fields.js';

// Strict, unlike our other readers: a field that we do not know may widen a grant, or be what narrows it.

const name = z.string().check(z.minLength(1));
const subpath = z.nullish(z.string());
const SpecialPath = z.union([
  z.strictObject({ kind: z.enum(['root', 'minimal', 'tmpdir', 'slash_tmp']) }),
  z.strictObject({ kind: z.literal('project_roots'), subpath }),
  z.strictObject({ kind: z.literal('unknown'), path: name, subpath }),
]);
const Location = z.union([
  z.strictObject({ type: z.literal('path'), path: name }),
  z.strictObject({ type: z.literal('glob_pattern'), pattern: name }),
  z.strictObject({ type: z.literal('special'), value: SpecialPath }),
]);
const FileSystem = z.strictObject({
  read: z.nullish(z.array(name)),
  write: z.nullish(z.array(name)),
  globScanMaxDepth: z.nullish(z.number()),
  entries: z.nullish(z.array(z.strictObject({ path: Location, access: z.enum(['read', 'write', 'deny']) }))),
});
const Network = z.strictObject({ enabled: z.nullish(z.boolean()) });

export interface ShownPermissions {
  /** The kinds of access that `text` describes in full. */
  readonly granted: { readonly network?: z.output<typeof Network>; readonly fileSystem?: z.output<typeof FileSystem> };
  /** Such as "network; read `/etc`; write `/tmp/a`, `/tmp/b`". */
  readonly text: string;
  /** The kinds of access that were asked for in a form that cannot be shown. */
  readonly unshown: readonly string[];
}

/** A kind of access is taken whole or not at all: without one of its entries, the others could grant more. */
export function showPermissions(profile: unknown): ShownPermissions {
  const asked = isObject(profile) ? profile : { permissions: profile };
  const network = Network.safeParse(asked.network).data;
  const fileSystem = FileSystem.safeParse(asked.fileSystem).data;
  const granted = { ...(network && { network }), ...(fileSystem && { fileSystem }) };
  const unshown = Object.keys(asked).filter((kind) => (asked[kind] ?? null) !== null && !Object.hasOwn(granted, kind));
  const rules = [...(network?.enabled ? ['network'] : []), ...(fileSystem ? fileRules(fileSystem) : [])];
  return { granted, text: rules.join('; '), unshown };
}

function fileRules({ read, write, entries, globScanMaxDepth: depth }: z.output<typeof FileSystem>): string[] {
  // Writing comes first, so that a long list of files to read cannot hide it.
  const paths = { write: new Set(write), read: new Set(read), deny: new Set<string>() };
  for (const { path, access } of entries ?? []) paths[access].add(locationName(path));
  const rules = Object.entries(paths)
    .filter(([, names]) => names.size > 0)
    .map(([access, names]) => `${access} ${[...names].map(quoted).join(', ')}`);
  return rules.length > 0 && typeof depth === 'number' ? [...rules, `patterns match ${depth} folders deep`] : rules;
}

/** A backtick in a name would otherwise seem to end it. */
function quoted(path: string): string {
  return `\`${path.replaceAll('`', '⟨U+0060⟩')}\``;
}

function locationName(location: z.output<typeof Location>): string {
  if (location.type === 'path') return location.path;
  if (location.type === 'glob_pattern') return location.pattern;
  const { value } = location;
  const base = value.kind === 'unknown' ? value.path : `:${value.kind}`;
  return 'subpath' in value && value.subpath ? `${base}/${value.subpath}` : base;
}
