// codex exec --json "Fix the tests" | npx tsx status-card.ts
import { hasFailed, readSteps, renderMarkdown, renderText } from 'codex-ink';

let failures = 0;
let answer: string | undefined;
let lastCard = '';

for await (const { run, committed } of readSteps(process.stdin)) {
  failures += committed.filter(hasFailed).length;
  for (const cell of committed) if (cell.kind === 'message') answer = renderMarkdown([cell]).trim();
  const card = JSON.stringify({
    status: run.turn?.title ?? run.outcome ?? 'starting',
    doing: run.active.map((cell) => renderText([cell], { detail: 'compact' }).trim()),
    failures,
    answer,
    tokens: run.usage && run.usage.input + run.usage.output,
  });
  if (card !== lastCard) console.log(card);
  lastCard = card;
}
