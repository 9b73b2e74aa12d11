import { Box, type DOMElement, measureElement, Text } from 'ink';
import { createContext, memo, type ReactNode, use, useLayoutEffect, useMemo, useRef } from 'react';
import type { Canvas, Placement } from '../src/terminal/canvas.js';
import { colorDepth } from '../src/terminal/color-depth.js';
import type { Line } from '../src/text/line.js';
import { paintLine } from '../src/text/paint.js';
import { splitLine } from '../src/text/wrap.js';

/** Present in our own terminal, and absent inside another Ink app. */
export const CanvasContext = createContext<Canvas | undefined>(undefined);

/** When the screen is too short, rows that yield more give way first. */
const SHRINK = { never: 0, last: 1, next: 1e3, first: 1e6 } as const;

export interface RowsProps {
  readonly lines: readonly Line[];
  readonly width: number;
  readonly yields?: keyof typeof SHRINK;
  readonly keep?: Placement['keep'];
}

/** The one component that draws: lines that a view has wrapped and styled. */
export const Rows = memo(function Rows({ lines, width, yields = 'never', keep = 'last' }: RowsProps): ReactNode {
  const canvas = use(CanvasContext);
  const box = useRef<DOMElement>(null);
  const rows = useMemo(() => lines.flatMap((line) => splitLine(line, width)), [lines, width]);
  useLayoutEffect(() => {
    const element = box.current;
    return element ? canvas?.place({ rows, keep, measure: () => measureElement(element) }) : undefined;
  }, [canvas, rows, keep]);
  return (
    <Box ref={box} height={rows.length} flexShrink={SHRINK[yields]}>
      {!canvas && rows.length > 0 && <Text wrap="truncate">{paintForHost(rows)}</Text>}
    </Box>
  );
});

function paintForHost(rows: readonly Line[]): string {
  const depth = colorDepth(process.stdout, process.env);
  // Ink allows no escape code but colour, so a background ends with its text.
  const withoutFill = (row: Line): Line => row.filter(({ mark }) => mark !== 'fill');
  return rows.map((row) => paintLine(withoutFill(row), depth)).join('\n');
}
