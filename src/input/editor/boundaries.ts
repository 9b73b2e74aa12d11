/** No character before this one combines with a neighbour. */
const FIRST_COMBINING = 0x300;
/** How far the segmenter looks each way. Its cost grows with what it is given. */
const REACH = 1024;
/** From Hebrew to Myanmar, and from Khmer to the scripts of Indonesia, with their joiners. */
const TYPED_BY_MARK = /^(?:[\u0590-\u109f\u1780-\u1cff]|\u200c|\u200d){2,}$/;

let segmenter: Intl.Segmenter | undefined;

export function nextBoundary(text: string, at: number): number {
  return at >= text.length ? text.length : graphemeAround(text, at)[1];
}

export function previousBoundary(text: string, at: number): number {
  return at <= 0 ? 0 : graphemeAround(text, at - 1)[0];
}

/** Where Backspace erases to. Thai, Hindi, Arabic and their kin are typed, and so corrected, a mark at a time. */
export function backspaceBoundary(text: string, at: number): number {
  const start = previousBoundary(text, at);
  return TYPED_BY_MARK.test(text.slice(start, at)) ? at - 1 : start;
}

export function boundaryAtOrAfter(text: string, at: number): number {
  return at <= 0 || at >= text.length ? at : nextBoundary(text, at - 1);
}

export function boundaryAtOrBefore(text: string, at: number): number {
  return at >= text.length ? text.length : previousBoundary(text, at + 1);
}

export function lineStart(text: string, at: number): number {
  return at <= 0 ? 0 : text.lastIndexOf('\n', at - 1) + 1;
}

export function lineEnd(text: string, at: number): number {
  const end = text.indexOf('\n', at);
  return end < 0 ? text.length : end;
}

function graphemeAround(text: string, at: number): [start: number, end: number] {
  if (standsAlone(text, at - 1) && standsAlone(text, at) && standsAlone(text, at + 1)) return [at, at + 1];
  segmenter ??= new Intl.Segmenter();
  const from = Math.max(0, at - REACH);
  const { index = 0, segment = '' } = segmenter.segment(text.slice(from, at + REACH)).containing(at - from) ?? {};
  return [from + index, from + index + segment.length];
}

function standsAlone(text: string, at: number): boolean {
  const code = text.charCodeAt(at) || 0;
  const isIdeograph = code >= 0x3400 && code <= 0x9fff;
  return code < FIRST_COMBINING || isIdeograph;
}
