import { type Line, lineText, type Span } from './line.js';
import { lineSlicer } from './slice.js';

const ADDRESS = /\bhttps?:\/\/[^\s<>"`，。、；：！？（）「」]+/gi;
// Terminals drop a longer one.
const LONGEST_ADDRESS = 2000;

/** Where a click on `address` may lead, in printable ASCII. Nowhere if it could run something or mislead. */
export function linkTarget(address: string): string | undefined {
  if (!/^(?:https?:\/\/|mailto:)/i.test(address) || !URL.canParse(address)) return undefined;
  const { href, username, password } = new URL(address);
  // In `https://bank.example@evil.example`, what reads as the host is only a user name.
  return username || password || href.length > LONGEST_ADDRESS || /[^!-~]/.test(href) ? undefined : href;
}

/** Makes each web address of more than `longerThan` characters a link to itself, before its line is cut into rows. */
export function linkAddresses(line: Line, longerThan: number): Line {
  const text = lineText(line);
  if (!text.includes('://') || line.some(({ mark }) => mark === 'caret')) return line;
  const slice = lineSlicer(line);
  const linked: Span[] = [];
  let from = 0;
  for (const { 0: word, index } of text.matchAll(ADDRESS)) {
    if (word.length <= longerThan) continue;
    // What was cut short is no address.
    const address = word.length > LONGEST_ADDRESS || /…|\.\.\.$/.test(word) ? '' : withoutPunctuation(word);
    const link = linkTarget(address);
    if (!link) continue;
    // The first row of a wrapped address already leads to the whole of it.
    const withLink = (part: Span): Span => (part.style.link ? part : { ...part, style: { ...part.style, link } });
    for (const part of slice(from, index)) linked.push(part);
    linked.push(...slice(index, index + address.length).map(withLink));
    from = index + address.length;
  }
  return from === 0 ? line : linked.concat(slice(from, text.length));
}

/** Drops the end of the sentence, and closing brackets that the address did not open. */
function withoutPunctuation(word: string): string {
  const unopened = (open: string, close: string): number => word.split(close).length - word.split(open).length;
  const spare: Record<string, number> = { ')': unopened('(', ')'), ']': unopened('[', ']'), '}': unopened('{', '}') };
  let end = word.length;
  for (; end > 0; end--) {
    const last = word.charAt(end - 1);
    const count = spare[last] ?? 0;
    if (count > 0) spare[last] = count - 1;
    else if (!".,:;!?'*".includes(last)) break;
  }
  return word.slice(0, end);
}
