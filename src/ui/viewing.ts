// What a viewer and a session share when they show a run that takes no messages.
import { actionFor } from '../input/keymap.js';
import type { Event } from '../protocol/event.js';
import type { Run } from '../run/run.js';
import type { ViewContext } from '../view/context.js';
import { homePath } from '../view/format.js';
import type { Ui } from './ui.js';

const OUTPUT_STEP = 5;

/** As much as is known of which run this is. */
export function runFacts({ session: { model, effort, cwd, threadId } }: Run, { home }: ViewContext): string[] {
  const facts = [
    model && (effort ? `${model} ${effort}` : model),
    cwd && homePath(cwd, home),
    !model && threadId && `thread ${threadId}`,
  ];
  return facts.flatMap((fact) => fact || []);
}

/** Nothing for an action that has no key. */
export function hint(key: string | undefined, does: string): string[] {
  return key ? [`${key} ${does}`] : [];
}

/** The keys for more and less output. False for any other key. */
export function handleOutputKey(ui: Pick<Ui, 'display' | 'setDetail'>, key: string): boolean {
  const { keymap, view } = ui.display;
  const action = actionFor(keymap, 'viewer', key);
  if (action === 'more_output') ui.setDetail({ outputLines: view.outputLines + OUTPUT_STEP });
  else if (action === 'less_output') ui.setDetail({ outputLines: Math.max(1, view.outputLines - OUTPUT_STEP) });
  else return false;
  return true;
}

/** The end of an answer or of a turn is what the user has been waiting for, so it is drawn at once. */
export function isAwaited(event: Event): boolean {
  return event.type === 'turnEnded' || (event.type === 'itemCompleted' && event.item.kind === 'message');
}
