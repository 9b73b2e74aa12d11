import type { World, WorldOptions } from '../test/support/world.js';

/** Who does the work. `inline` is Codex with its cells in scrollback; `floor` is the least that Node can do. */
export const PEERS = ['ours', 'codex', 'inline', 'floor', 'jq'] as const;

export type Peer = (typeof PEERS)[number];

/** Measurements by name. Lower is better. */
export type Figures = Record<string, number>;

export interface Target {
  readonly figure: string;
  /** The peers whose best figure ours is divided by. Without them, `atMost` is in the figure's own unit. */
  readonly against?: readonly Peer[];
  readonly atMost: number;
}

export interface Workload {
  readonly title: string;
  readonly world?: WorldOptions;
  /** How each peer that can do this work is started. Inputs are generated on the first call. */
  commands(): Partial<Record<Peer, readonly string[]>>;
  measure(command: readonly string[], world: World): Promise<Figures>;
  readonly targets?: readonly Target[];
}

export const BOTH_CODEX_MODES: readonly Peer[] = ['codex', 'inline'];

/** Targets for ours ÷ the better of Codex's two modes. */
export function ofCodex(ratios: Figures): Target[] {
  return Object.entries(ratios).map(([figure, atMost]) => ({ figure, atMost, against: BOTH_CODEX_MODES }));
}

export function quantile(values: readonly number[], share: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(values.length - 1, Math.floor(values.length * share))] ?? Number.NaN;
}
