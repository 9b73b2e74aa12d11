/**
 * Under GitHub Actions, breaks every mark that the runner would obey: `::` at the start of a line and `##[` anywhere.
 * `text` must be whole lines. Each is defused by itself, so unlike `stop-commands` nothing is left switched off, or
 * open to a guessed token, when the process dies.
 */
export function guardWorkflowCommands(text: string, env: NodeJS.ProcessEnv): string {
  if (env.GITHUB_ACTIONS !== 'true') return text;
  // The runner compares by culture, which passes over invisible characters: they can hide a mark but not break one.
  const unseen = '(?:(?![\\r\\n])[\\p{Cc}\\p{Cf}\\p{M}\\p{Default_Ignorable_Code_Point}])';
  const indent = '(?:(?![\\r\\n])[\\s\\p{Cc}\\p{Cf}\\p{M}\\p{Default_Ignorable_Code_Point}])';
  return text
    .replace(new RegExp(`((?:^|[\\r\\n])${indent}*:)(?=${unseen}*:)`, 'gu'), '$1\\')
    .replace(new RegExp(`(#${unseen}*#${unseen}*)\\[`, 'gu'), '$1\\[');
}
