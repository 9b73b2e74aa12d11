import { DEFAULT_THEME, type Theme } from '../text/theme.js';

export type Detail = 'compact' | 'normal' | 'full';

/** Everything besides the cell that decides how it looks. */
export interface ViewContext {
  readonly width: number;
  readonly theme: Theme;
  readonly detail: Detail;
  /** Rows of output under a command. */
  readonly outputLines: number;
  /** Paths are shown relative to `cwd`, or else from `home` as `~`. */
  readonly cwd?: string;
  readonly home?: string;
  /** The key that opens the transcript, as a hint spells it. Absent where there is no transcript to open. */
  readonly transcriptKey?: string;
  readonly animations: boolean;
}

export const DEFAULT_VIEW: ViewContext = {
  width: 100,
  theme: DEFAULT_THEME,
  detail: 'normal',
  outputLines: 5,
  animations: false,
};
