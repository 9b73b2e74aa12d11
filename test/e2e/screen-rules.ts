// What it means for a screen to be right: it is the one that Codex 0.141.0 drew, unless we differ on purpose.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT } from '../support/paths.js';
import { DIFFERENT, OWN_COLORS, type Rule } from './screen-differences.js';

/** What is wrong with a styled screen, as the shot of this name. */
export function faultsOf(shot: string, styled: string): string[] {
  const file = path.join(PROJECT, 'fixtures/screens', `${shot}.styled`);
  const reference = fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : '';
  const rule = DIFFERENT[shot];
  const inText = rule ? brokenRules(unstyled(styled), rule) : firstDifference(unstyled(styled), unstyled(reference));
  return [...inText, ...colorFaults(styled, reference)];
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
  const ours = conversation(screen);
  const theirs = conversation(reference);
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
