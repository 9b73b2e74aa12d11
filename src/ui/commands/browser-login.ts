import { revealName } from '../../dialogs/foreign-text.js';
import { paragraph, titleRows } from '../../dialogs/panel.js';
import { selectDialog } from '../../dialogs/select.js';
import { openBrowser } from '../../system/browser.js';
import { BLANK, BOLD, CYAN, DIM, type Line, span } from '../../text/line.js';
import { linkTarget } from '../../text/link.js';
import { splitLine } from '../../text/wrap.js';
import { copyToClipboard } from '../clipboard.js';
import type { CommandContext } from './context.js';

interface LoginPage {
  readonly title: string;
  readonly address: string;
  /** To be entered on the page, which may then be on any device. */
  readonly code?: string;
  /** What Esc does. */
  readonly leave: string;
}

const CODE_WARNING = 'Go on only if you started this login yourself. Never give the code to anyone else.';
const REMOTE_NOTE = "The page returns to a port of the server's machine, so open it there, or forward that port.";

/** Shows where to log in until `ended` settles, and gives its result. Gives nothing if the user leaves first. */
export async function waitForBrowser<Result>(
  { overlays, workspace, ui }: CommandContext,
  page: LoginPage,
  ended: Promise<Result>,
): Promise<Result | undefined> {
  const { address, code, leave } = page;
  const link = linkTarget(address);
  if (link && !code && !workspace.isRemote) openBrowser(link, process.env);
  const over = new AbortController();
  const stop = (): void => over.abort();
  ended.then(stop, stop);
  const note = code
    ? CODE_WARNING
    : workspace.isRemote
      ? REMOTE_NOTE
      : 'This closes by itself once you have logged in.';
  for (let description: string | undefined; !over.signal.aborted; ) {
    const choices = [{ label: 'Copy the address', description, value: true }];
    const dialog = selectDialog({ title: ({ width }) => pageRows(page, note, width), choices, leave });
    if (!(await overlays.ask(dialog, { closed: over.signal }))) break;
    description = (await copyToClipboard(ui.terminal, 'the address', address)).message;
  }
  return over.signal.aborted ? ended : undefined;
}

function pageRows({ title, address, code }: LoginPage, note: string, width: number): Line[] {
  const link = span(revealName(address), { ...CYAN, underline: true, link: linkTarget(address) });
  return [
    ...titleRows(title, undefined, width),
    ...paragraph([span('Open this address in a browser:')], width),
    // With no margin, so that its rows can be selected in one piece.
    ...splitLine([link], width),
    BLANK,
    ...(code ? [...paragraph([span('Then enter this code: '), span(code, { ...CYAN, ...BOLD })], width), BLANK] : []),
    ...paragraph([span(note, DIM)], width),
    BLANK,
  ];
}
