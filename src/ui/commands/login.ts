import { stringIn } from '../../codex/config.js';
import { CodexError } from '../../codex/errors.js';
import type { Dialog } from '../../dialogs/dialog.js';
import { paragraph, titleRows } from '../../dialogs/panel.js';
import { type Choice, selectDialog } from '../../dialogs/select.js';
import { textPrompt } from '../../dialogs/text-prompt.js';
import { UserError } from '../../errors.js';
import { BLANK, RED, span } from '../../text/line.js';
import { nextNotification } from '../../workspace/next-notification.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { EarlyKey } from '../session/early-key.js';
import { waitForBrowser } from './browser-login.js';
import type { CommandContext } from './context.js';

type LoginMethod = 'chatgpt' | 'chatgptDeviceCode' | 'apiKey';

export interface LoginRequest {
  /** Why the user is being asked. */
  readonly problem?: string;
  /** What Esc does. */
  readonly leave: string;
  readonly earlyKey: EarlyKey;
  /** Aborts once the server has a new login, from this client or another. */
  readonly loggedIn: AbortSignal;
}

const UNENCRYPTED = /^ws:\/\/(?!(?:localhost|127(?:\.\d+){3}|\[::1\])(?::\d+)?(?:\/|$))/;
const BROWSER = {
  label: 'Sign in with ChatGPT',
  description: 'In a browser. Usage is part of your plan.',
  value: 'chatgpt',
} as const;
const DEVICE = {
  label: 'Sign in with a device code',
  description: 'With ChatGPT, on any device.',
  value: 'chatgptDeviceCode',
} as const;
const API_KEY = { label: 'Use an API key', description: 'Pay for what you use.', value: 'apiKey' } as const;

/** Offers the ways to log in until one has worked. False if the user gives up. */
export async function logIn(context: CommandContext, request: LoginRequest): Promise<boolean> {
  const { workspace, overlays } = context;
  const { earlyKey, loggedIn } = request;
  const choices = await allowedMethods(workspace);
  if (choices.length === 0)
    throw new UserError('None of the ways to log in that your administrator allows can be used here.');
  for (let { problem } = request; !loggedIn.aborted; ) {
    const dialog = methodDialog(workspace, choices, { ...request, problem });
    const dismissed = AbortSignal.any([loggedIn, earlyKey.caught]);
    const chosen = dismissed.aborted ? undefined : await overlays.askUnprompted(dialog, dismissed);
    const key = earlyKey.take();
    const method = key === undefined ? chosen : 'apiKey';
    if (method === undefined || loggedIn.aborted) break;
    try {
      if (!choices.some(({ value }) => value === method))
        throw new UserError('An API key cannot be used here, so the one that you entered was dropped.');
      if (await (method === 'apiKey' ? useKey(context, key, loggedIn) : useChatgpt(context, method, loggedIn)))
        return true;
      problem = undefined;
    } catch (error) {
      if (!(error instanceof CodexError || error instanceof UserError)) throw error;
      problem = error.message;
    }
  }
  return loggedIn.aborted;
}

export async function logOut({ thread, workspace, overlays }: CommandContext): Promise<void> {
  const { account } = await workspace.client.request('account/read', {});
  if (!account) return thread.notify('info', 'Codex is not logged in.');
  const subtitle = workspace.isShared
    ? 'The login belongs to the shared server. Every client of it is logged out, and work that is running there may fail.'
    : 'This removes the saved login, which Codex itself uses too.';
  const choices = [
    { label: 'No, stay logged in', value: false },
    { label: 'Yes, log out', value: true, lasting: true },
  ];
  if (!(await overlays.ask(selectDialog({ title: 'Log out of Codex?', subtitle, choices })))) return;
  await workspace.client.request('account/logout', {});
  thread.notify('info', 'Logged out.');
}

async function allowedMethods({ client, setup, flags, isRemote }: Workspace): Promise<Choice<LoginMethod>[]> {
  const { requirements } = await client.request('configRequirements/read', {});
  const forced = stringIn(setup.config, 'forced_login_method');
  const allows = (kind: string): boolean =>
    (forced ?? kind) === kind && requirements?.allowedLoginMethods?.includes(kind) !== false;
  // A browser has to return to the server's machine, which a device code does not.
  const chatgpt = isRemote ? [DEVICE, BROWSER] : [BROWSER, DEVICE];
  const keyWouldLeak = flags.remote !== undefined && UNENCRYPTED.test(flags.remote);
  return [...(allows('chatgpt') ? chatgpt : []), ...(allows('api') && !keyWouldLeak ? [API_KEY] : [])];
}

function methodDialog(
  { connection: { server } }: Workspace,
  choices: readonly Choice<LoginMethod>[],
  { problem, leave }: LoginRequest,
): Dialog<LoginMethod | undefined> {
  const subtitle = {
    private: 'Codex saves the login, and uses it too.',
    daemon: "The login is saved by Codex's shared server, for all of its clients.",
    remote: 'The login is saved on the remote server, for all of its clients.',
  }[server.kind];
  return selectDialog({
    title: ({ width }) => [
      ...titleRows('Log in to Codex', subtitle, width),
      ...(problem ? [...paragraph([span(problem, RED)], width), BLANK] : []),
    ],
    choices,
    leave,
  });
}

async function useKey(
  { workspace, overlays }: CommandContext,
  initial: string | undefined,
  closed: AbortSignal,
): Promise<boolean> {
  const prompt = textPrompt({ title: 'OpenAI API key', placeholder: 'Paste or type your key', initial, secret: true });
  const apiKey = await overlays.ask(prompt, { closed });
  if (apiKey === undefined) return false;
  // Codex saves a key unchecked.
  if (/[^!-~]/.test(apiKey))
    throw new UserError('That is not an API key: it has a space or an unusual character in it.');
  await workspace.client.request('account/login/start', { type: 'apiKey', apiKey });
  return true;
}

async function useChatgpt(
  context: CommandContext,
  type: 'chatgpt' | 'chatgptDeviceCode',
  loggedIn: AbortSignal,
): Promise<boolean> {
  const { workspace, waitFor } = context;
  const started = await waitFor('Starting the login', workspace.client.request('account/login/start', { type }));
  const { loginId = '', authUrl, verificationUrl, userCode: code } = started;
  const page = {
    title: 'Finish signing in with ChatGPT',
    address: authUrl ?? verificationUrl ?? '',
    code,
    leave: 'cancel',
  };
  const completed = nextNotification(workspace, 'account/login/completed', (each) => each.loginId === loginId);
  const elsewhere = new Promise<undefined>((resolve) => loggedIn.addEventListener('abort', () => resolve(undefined)));
  const result = await waitForBrowser(context, page, Promise.race([completed, elsewhere]));
  if (!result) await workspace.client.request('account/login/cancel', { loginId });
  else if (!result.success) throw new UserError(`The login failed: ${result.error ?? 'Codex gave no reason.'}`);
  return result !== undefined;
}
