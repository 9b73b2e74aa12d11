import { type Line, lineText, PLAIN } from './line.js';
import { lineSlicer } from './slice.js';
import { fittingLength } from './width.js';

/** Cuts a line that is too wide, and ends it with an ellipsis. */
export function truncateLine(line: Line, width: number): Line {
  const text = lineText(line);
  if (fittingLength(text, 0, width) === text.length) return line;
  if (width < 1) return [];
  const kept = lineSlicer(line)(0, fittingLength(text, 0, width - 1));
  return [...kept, { text: '…', style: kept.at(-1)?.style ?? PLAIN }];
}
