/** What a terminal can do besides colour, as far as its environment tells. */
export interface Features {
  readonly multiplexer: 'tmux' | 'screen' | undefined;
  readonly alternateScreen: boolean;
  readonly hyperlinks: boolean;
  /** Someone is listening to the screen, so it should change as little as it can. */
  readonly screenReader: boolean;
}

/** Consoles that have no alternate screen, and that print an escape sequence they do not know. */
const BASIC_TERM = /^(?:ansi|cons\d|dumb|eterm|linux|sun|vt\d)/;

export function featuresOf(env: NodeJS.ProcessEnv): Features {
  const multiplexer = env.TMUX ? 'tmux' : env.STY ? 'screen' : undefined;
  // GNU screen has no hyperlinks, and an alternate screen only if its user has asked for one.
  const isBasic = multiplexer === 'screen' || BASIC_TERM.test(env.TERM ?? '');
  return {
    multiplexer,
    alternateScreen: !isBasic,
    // Any other terminal either has hyperlinks or ignores them, and over SSH most cannot be told apart.
    hyperlinks: env.FORCE_HYPERLINK ? env.FORCE_HYPERLINK !== '0' : !isBasic,
    screenReader: env.INK_SCREEN_READER === 'true',
  };
}

/** A multiplexer's variables do not cross SSH, but it still answers for itself when asked what device it is. */
export function withDevice(features: Features, deviceId: number): Features {
  if (deviceId === 'S'.charCodeAt(0)) {
    return { ...features, multiplexer: 'screen', alternateScreen: false, hyperlinks: false };
  }
  return deviceId === 'T'.charCodeAt(0) ? { ...features, multiplexer: 'tmux' } : features;
}
