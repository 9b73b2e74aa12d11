// What it means for a screen to be right: it is the one that Codex 0.141.0 drew, unless we differ on purpose.
import fs from 'node:fs';
import path from 'node:path';
import { CODEX_VERSION, PROJECT } from '../support/paths.js';
import { DIFFERENT, OWN_COLORS, type Rule } from './screen-differences.js';

/** What is wrong with a styled screen, as the shot of this name. */
export function faultsOf(shot: string, styled: string): string[] {
  const file = path.join(PROJECT, 'fixtures/screens', `${shot}.styled`);
  const reference = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const rule = DIFFERENT[shot];
  const inText = rule ? brokenRules(unstyled(styled), rule) : firstDifference(unstyled(styled), unstyled(reference));
  return [...inText, ...colorFaults(styled, reference)];
}

/** Where a shot differs from Codex's on purpose, all of it must be as in our own snapshot. */
export function snapshotFaults(shot: string, styled: string): string[] {
  if (!hasSnapshot(shot)) return [];
  const file = snapshotFile(shot);
  return differingRow(
    wholeScreen(styled),
    fs.existsSync(file) ? fs.readFileSync(file, 'utf8').trimEnd().split('\n') : [],
  );
}

export function saveSnapshot(shot: string, styled: string): void {
  if (hasSnapshot(shot)) fs.writeFileSync(snapshotFile(shot), `${wholeScreen(styled).join('\n')}\n`);
}

/** The snapshots are of the latest Codex, whose commands and notices differ from June's in small ways. */
function hasSnapshot(shot: string): boolean {
  return shot in DIFFERENT && CODEX_VERSION !== '0.141.0';
}

function snapshotFile(shot: string): string {
  return path.join(PROJECT, 'fixtures/own-screens', `${shot}.txt`);
}

/** All that is under the header, dialogs and footer included, less warnings about this machine and anything timed. */
function wholeScreen(styled: string): string[] {
  return unstyled(styled)
    .replace(/^.*?╯\n/s, '')
    .replace(/^⚠ .*(\n {2}.*)*\n*/gm, '')
    .replace(/^◦ /gm, '• ')
    .replace(/\d\d:\d\d:\d\d$/gm, 'HH:MM:SS')
    .replace(/\((?:\d+m )?\d+s • /g, '(Ns • ')
    .replace(/ • [\d.]+m?s$/gm, ' • Ns')
    .replace(/^─ Worked for [\dms ]+(?:· |─)/gm, '─ ')
    .replace(/^─ ?(.*?) ?─+$/gm, (_, label: string) => `─ ${label.replace(/^─+/, '')}`.trimEnd())
    .trim()
    .split('\n');
}

function brokenRules(text: string, { has = [], once = [], lacks = [] }: Rule): string[] {
  const count = (part: string): number => text.split(part).length - 1;
  return [
    ...has.filter((part) => count(part) === 0).map((part) => `"${part}" is missing`),
    ...once.filter((part) => count(part) !== 1).map((part) => `"${part}" shows ${count(part)} times`),
    ...lacks.filter((part) => count(part) > 0).map((part) => `"${part}" shows`),
  ];
}

function firstDifference(screen: string, reference: string): string[] {
  return differingRow(conversation(screen), conversation(reference));
}

function differingRow(ours: readonly string[], theirs: readonly string[]): string[] {
  const row = (ours.length > theirs.length ? ours : theirs).findIndex((_, at) => ours[at] !== theirs[at]);
  return row < 0 ? [] : [`row ${row} is ${JSON.stringify(ours[row])}, not ${JSON.stringify(theirs[row])}`];
}

/** The rows of a screen without its header, warnings, composer, footer and anything timed. */
function conversation(screen: string): string[] {
  const rows = screen
    .replace(/^.*?╯\n/s, '')
    .replace(/^⚠ .*(\n {2}.*)*/gm, '')
    .split('\n');
  return rows
    .slice(
      0,
      rows.findLastIndex((row) => row.startsWith('›')),
    )
    .join('\n')
    .replace(/^[•◦] (.*) \(\d+s • esc to interrupt\).*/gm, '• $1 (Ns • esc to interrupt)')
    .replace(/^◦ /gm, '• ')
    .replace(/ \(exit \d+\)$/gm, '')
    .replace(/^─.*─$/gm, '─')
    .replace(/\n{3,}/g, '\n\n')
    .trim()
    .split('\n');
}

/** Each row that both screens have must be in the same styles. */
function colorFaults(styled: string, reference: string): string[] {
  const theirs = reference.split('\n');
  return styled.split('\n').flatMap((row) => {
    const text = unstyled(row);
    const twins = theirs.filter((other) => unstyled(other) === text);
    const agrees =
      twins.length === 0 || OWN_COLORS.test(text) || twins.some((twin) => stylesOf(twin) === stylesOf(row));
    return agrees ? [] : [`${row} should be ${twins[0]}`];
  });
}

function unstyled(styled: string): string {
  return styled.replace(/«[^|]*\||»/g, '').replace(/ +$/gm, '');
}

/** The style of each character but spaces. Syntax and shimmer (truecolor text) and the transcript's cursor are our own. */
function stylesOf(row: string): string {
  return row
    .replace(/«([^|]*)\|([^»]*)»/g, (_, style: string, text: string) => {
      const shared = style.replace(/fg=#\w+|inverse/g, '');
      return text.replace(/\S/gu, (character) => shared + character);
    })
    .replaceAll(' ', '');
}
