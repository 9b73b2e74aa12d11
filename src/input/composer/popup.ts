import fuzzysort from 'fuzzysort';
import { isAtomAt } from '../editor/atoms.js';
import type { Editor } from '../editor/editor.js';
import { isBlank } from '../editor/words.js';
import { type Catalog, type Completion, type Composer, isTyping, type Popup } from './state.js';

type Word = Pick<Popup, 'sigil' | 'query' | 'start' | 'end'>;

const LONGEST_WORD = 256;
const IN_GIT_FOLDER = /(?:^|[\\/])\.git(?:[\\/]|$)/;

/** What to search the project's files for, while the `@` popup is open. */
export function fileQuery({ popup }: Composer): string | undefined {
  return popup?.sigil === '@' && popup.query ? popup.query : undefined;
}

/** Takes the paths that match `query`, best first, unless the query has changed since. */
export function withFileMatches(composer: Composer, query: string, paths: readonly string[]): Composer {
  const { popup } = composer;
  if (!popup || fileQuery(composer) !== query) return composer;
  const choices = paths.filter((path) => !IN_GIT_FOLDER.test(path)).map((path) => fuzzyChoice(query, path));
  const chosen = popup.selected > 0 ? popup.choices[popup.selected]?.label : undefined;
  const selected = Math.max(
    0,
    choices.findIndex(({ label }) => label === chosen),
  );
  return { ...composer, popup: { ...popup, choices, selected, loading: false } };
}

/** Opens, filters or closes the popup for the word at the caret. With `dismiss`, closes it until that word changes. */
export function syncPopup(composer: Composer, catalog: Catalog, dismiss = false): Composer {
  const word = isTyping(composer) ? wordAtCaret(composer.editor) : undefined;
  const name = word && word.sigil + word.query;
  if (!word || (composer.shell && word.sigil !== '@')) return { ...composer, popup: undefined, dismissed: undefined };
  if (dismiss || name === composer.dismissed) return { ...composer, popup: undefined, dismissed: name };
  const previous = composer.popup?.sigil === word.sigil ? composer.popup : undefined;
  if (previous?.query === word.query) return { ...composer, popup: { ...previous, ...word } };
  const choices = choicesFor(word, catalog, previous);
  // `$HOME` and `$5` are just text.
  const popup =
    word.sigil === '$' && choices.length === 0
      ? undefined
      : { ...word, choices, selected: 0, loading: word.sigil === '@' };
  return { ...composer, popup, dismissed: undefined };
}

function wordAtCaret({ text, cursor }: Editor): Word | undefined {
  let start = cursor;
  let end = cursor;
  while (start > 0 && cursor - start < LONGEST_WORD && !isBlank(text, start - 1) && !isAtomAt(text, start - 2)) start--;
  while (end < text.length && end - start < LONGEST_WORD && !isBlank(text, end) && !isAtomAt(text, end)) end++;
  if (start === cursor || end - start >= LONGEST_WORD) return undefined;
  const sigil = text.charAt(start);
  const query = text.slice(start + 1, end);
  const opens = sigil === '/' ? start === 0 && !query.includes('/') : sigil === '@' || sigil === '$';
  return opens ? { sigil, query, start, end } : undefined;
}

function choicesFor({ sigil, query }: Word, { commands, skills }: Catalog, previous: Popup | undefined): Completion[] {
  if (sigil === '/') return commandChoices(query.toLowerCase(), commands);
  if (sigil === '@') {
    // Until the new matches come, the old ones that still match stand in for them.
    return (previous?.choices ?? [])
      .map(({ label }) => fuzzyChoice(query, label))
      .filter(({ matched }) => matched.length > 0);
  }
  const found = query
    ? fuzzysort.go(query, skills, { key: 'name', threshold: 0, limit: skills.length }).map(({ obj }) => obj)
    : skills;
  return found.map(({ name, description }) => fuzzyChoice(query, name, `[Skill] ${description}`));
}

function commandChoices(query: string, commands: Catalog['commands']): Completion[] {
  const matched = Array.from(query, (_, index) => index + 1);
  return commands
    .filter(({ name }) => name.startsWith(query))
    .sort((one, other) => Number(other.name === query) - Number(one.name === query))
    .map(({ name, description }) => ({ label: `/${name}`, description, matched }));
}

function fuzzyChoice(query: string, label: string, description = ''): Completion {
  return { label, description, matched: fuzzysort.single(query, label)?.indexes ?? [] };
}
