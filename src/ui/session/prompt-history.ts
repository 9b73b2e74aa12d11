import { tableIn } from '../../codex/config.js';
import { codexHome } from '../../run-files/rollouts.js';
import { appendPromptHistory, readPromptHistory } from '../../system/prompt-history.js';
import type { Thread } from '../../thread/thread.js';
import type { Workspace } from '../../workspace/workspace.js';
import { savedConfig } from '../tui-settings.js';

/** Earlier prompts, for Up and Ctrl+R. They are kept on this machine, wherever the server is. */
export class PromptHistory {
  /** Oldest first. */
  entries: readonly string[] = [];
  private unsaved: string[] = [];
  private lastWrite: Promise<unknown> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  load(): Promise<void> {
    const loaded = readPromptHistory(codexHome()).then((saved) => {
      this.entries = saved.concat(this.entries);
    });
    this.lastWrite = loaded;
    return loaded;
  }

  /** With `isSaved`, Codex and later sessions get it too. */
  add(prompt: string, { isSaved }: { readonly isSaved: boolean }): void {
    if (prompt.trim() === '' || prompt === this.entries.at(-1)) return;
    this.entries = [...this.entries, prompt];
    if (isSaved) this.unsaved.push(prompt);
  }

  /** Each entry in Codex's file names a thread, so those entered before there is one wait for it. */
  async save(thread: Thread): Promise<void> {
    if (thread.link !== 'opening' && this.unsaved.length > 0) await this.write(thread.id);
  }

  /** False if the user's settings, or a fault, kept the texts out of the file. */
  saveUnsent(thread: Thread, texts: readonly string[]): Promise<boolean> {
    for (const text of texts) this.add(text, { isSaved: true });
    return this.write(thread.link === 'opening' ? crypto.randomUUID() : thread.id).catch(() => false);
  }

  private write(threadId: string): Promise<boolean> {
    const prompts = this.unsaved.splice(0);
    const { workspace } = this;
    const written = this.lastWrite.then(async () => {
      const config = workspace.isConnected && !workspace.isRemote ? workspace.setup.config : await savedConfig();
      const settings = tableIn(config, 'history');
      for (const prompt of prompts) await appendPromptHistory(codexHome(), threadId, prompt, settings);
      return settings.persistence !== 'none';
    });
    this.lastWrite = written.catch(() => {});
    return written;
  }
}
