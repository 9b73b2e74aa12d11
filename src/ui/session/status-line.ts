import { stringsIn } from '../../codex/config.js';
import type { Repository } from '../../system/repository.js';
import type { Thread } from '../../thread/thread.js';
import type { FooterItem } from '../../view/footer.js';
import type { Limit } from '../../workspace/limits.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Ui } from '../ui.js';
import { DEFAULT_ITEMS, type ItemSetting, itemNamed, showItems } from './status-items.js';

const FROM_GIT = /^(?:git-branch|branch-changes|project)/;

/** Fills the footer and the window's title with the items that the user has configured. */
export class StatusLine {
  private readonly limits = new Map<string, Limit>();
  private repository: Repository = {};
  /** The folder and the turn that Git was last asked for. */
  private askedFor = '';

  constructor(
    private readonly workspace: Workspace,
    private readonly ui: Pick<Ui, 'display' | 'redraw' | 'terminal'>,
  ) {}

  /** Nothing if the setting is not set. */
  items(setting: ItemSetting, thread: Thread): FooterItem[] | undefined {
    const names = this.configured(setting);
    if (names?.some((name) => FROM_GIT.test(name))) this.followRepository(thread);
    return names && this.show(names, thread);
  }

  /** An empty `tui.terminal_title` leaves the title alone, so none is set before the settings are known. */
  showTitle(main: Thread): void {
    if (!this.workspace.isConnected || this.configured('terminal_title')?.length === 0) return;
    const items = this.items('terminal_title', main) ?? this.show(DEFAULT_ITEMS.terminal_title, main);
    this.ui.terminal.setTitle(items.map(({ text }) => text).join(' · '));
  }

  noteLimits(limits: readonly Limit[]): void {
    for (const limit of limits) this.limits.set(limit.name, limit);
    if (this.configured('status_line') ?? this.configured('terminal_title')) this.ui.redraw();
  }

  forgetLimits(): void {
    this.limits.clear();
  }

  warnings(): string[] {
    return (['status_line', 'terminal_title'] as const).flatMap((setting) => {
      const unknown = this.configured(setting)?.filter((name) => !itemNamed(name)) ?? [];
      return unknown.length > 0
        ? [`tui.${setting} names items that codex-ink cannot show: ${unknown.join(', ')}.`]
        : [];
    });
  }

  private configured(setting: ItemSetting): string[] | undefined {
    return this.workspace.isConnected ? stringsIn(this.workspace.setup.tui, setting) : undefined;
  }

  private show(names: readonly string[], thread: Thread): FooterItem[] {
    const { workspace, limits, repository } = this;
    return showItems(names, { thread, workspace, limits, repository, display: this.ui.display });
  }

  /** Git is asked again as each turn starts and ends. A remote folder cannot be looked at. */
  private followRepository({ role, settings: { cwd }, run }: Thread): void {
    const now = `${cwd} ${run.turn?.id}`;
    if (this.workspace.isRemote || role !== 'main' || now === this.askedFor) return;
    this.askedFor = now;
    void import('../../system/repository.js').then(async ({ readRepository }) => {
      const repository = await readRepository(cwd);
      if (this.askedFor !== now) return;
      this.repository = repository;
      this.ui.redraw();
    });
  }
}
