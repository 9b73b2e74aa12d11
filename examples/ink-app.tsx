// codex exec --json "Fix the tests" | npx tsx ink-app.tsx
/** @jsxRuntime automatic */
import { type Cell as CellData, EMPTY_RUN, type Run, readSteps } from 'codex-ink';
import { ActiveCells, Cell, StatusRow } from 'codex-ink/components';
import { Box, render, Static, Text } from 'ink';
import type { ReactNode } from 'react';

function Dashboard({ cells, run }: { cells: CellData[]; run: Run }): ReactNode {
  return (
    <>
      <Static items={cells}>{(cell) => <Cell key={cell.id} cell={cell} cwd={run.session.cwd} />}</Static>
      <ActiveCells run={run} />
      <StatusRow run={run} />
      <Box borderStyle="round" paddingX={1}>
        <Text>Nightly fixer: {run.outcome ?? 'busy'}</Text>
      </Box>
    </>
  );
}

let cells: CellData[] = [];
const app = render(<Dashboard cells={cells} run={EMPTY_RUN} />);
for await (const { run, committed } of readSteps(process.stdin)) {
  cells = cells.concat(committed);
  app.rerender(<Dashboard cells={cells} run={run} />);
}
app.unmount();
