import { BOTH_CODEX_MODES, type Figures, PEERS, type Peer, quantile, type Target, type Workload } from './workload.js';

/** A run that failed has no figures. */
export type Samples = { readonly peer: Peer; readonly figures: Figures | undefined }[];

const COLUMNS = ['Work', 'Ours', 'Codex', 'Inline', 'Floor', 'jq', 'Ratio', 'Target', 'Met'];
const WIDTHS = [84, 7, 7, 7, 7, 6, 5, 14, 3];

export const TABLE_HEAD = `${formatRow(COLUMNS)}\n${formatRow(WIDTHS.map((width) => '-'.repeat(width)))}`;

/** Markdown rows: one for each figure, or for each of its targets. */
export function tableRows({ title, targets = [] }: Workload, samples: Samples): string[] {
  const names = new Set(samples.flatMap(({ figures }) => Object.keys(figures ?? {})));
  return [...names].flatMap((figure) => {
    const medians = new Map(PEERS.map((peer) => [peer, medianOf(samples, peer, figure)]));
    const cells = [`${title}: ${figure}`, ...[...medians.values()].map(formatFigure)];
    const own = targets.filter((target) => target.figure === figure);
    if (own.length === 0) return [formatRow([...cells, ratioOf(medians, BOTH_CODEX_MODES)?.toFixed(2) ?? '', '', ''])];
    return own.map((target) => formatRow([...cells, ...verdict(medians, target)]));
  });
}

type Medians = ReadonlyMap<Peer, number | undefined>;

function medianOf(samples: Samples, peer: Peer, figure: string): number | undefined {
  const own = samples.filter((each) => each.peer === peer);
  const values = own.flatMap(({ figures }) => (figures ? (figures[figure] ?? []) : Number.NaN));
  if (values.length === 0) return undefined;
  return values.some(Number.isNaN) ? Number.NaN : quantile(values, 0.5);
}

function ratioOf(medians: Medians, against: readonly Peer[]): number | undefined {
  const theirs = against.map((peer) => medians.get(peer) ?? Number.NaN).filter(Number.isFinite);
  const ours = medians.get('ours');
  return ours === undefined || theirs.length === 0 ? undefined : ours / Math.min(...theirs);
}

function verdict(medians: Medians, { against, atMost }: Target): string[] {
  const value = against ? ratioOf(medians, against) : medians.get('ours');
  const met = value === undefined ? '' : value <= atMost ? 'yes' : 'no';
  return against ? [value?.toFixed(2) ?? '', `≤ ${atMost} × ${against[0]}`, met] : ['', `≤ ${atMost}`, met];
}

function formatFigure(value: number | undefined): string {
  if (value === undefined) return '';
  if (Number.isNaN(value)) return 'failed';
  return value.toLocaleString('en', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

function formatRow(cells: readonly string[]): string {
  const padded = cells.map((cell, at) => (at === 0 ? cell.padEnd(WIDTHS[at] ?? 0) : cell.padStart(WIDTHS[at] ?? 0)));
  return `| ${padded.join(' | ')} |`;
}
