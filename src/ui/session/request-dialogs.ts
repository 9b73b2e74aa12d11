import { promptFor } from '../../requests/prompt.js';
import type { OpenRequest } from '../../thread/thread.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Overlays } from '../overlays.js';
import type { Focus } from './focus.js';

/** Keeps one dialog open for the requests of the main thread and its agents, whichever of them is on screen. */
export class RequestDialogs {
  private open: { readonly request: OpenRequest; readonly dismissal: AbortController } | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly focus: Pick<Focus, 'family'>,
    private readonly overlays: Pick<Overlays, 'askUnprompted'>,
  ) {}

  /** Closes the dialog of a request that is no longer open, and opens one for the next. */
  sync(): void {
    const asking = this.focus.family.filter(({ link, requests }) => link === 'attached' && requests.length > 0);
    const { open } = this;
    if (open && asking.some(({ requests }) => requests.includes(open.request))) return;
    this.open = undefined;
    open?.dismissal.abort();

    const [thread] = asking;
    const request = thread?.requests[0];
    const prompt = request && promptFor(request, { run: thread.run, agent: thread.agentName });
    if (!prompt) return;
    const dismissal = new AbortController();
    this.open = { request, dismissal };
    void this.overlays.askUnprompted(prompt.dialog, dismissal.signal).then((decision) => {
      if (decision) this.workspace.dispatch(thread.id, { type: 'decide', requestId: request.id, decision });
    });
  }
}
