import type { ReactNode } from 'react';
import { type AgentRow, agentRowLines } from '../src/view/agent-rows.js';
import { Gap } from './Gap.js';
import { Rows } from './Rows.js';

export interface AgentRowsProps {
  readonly agents: readonly AgentRow[];
  readonly width: number;
  /** Of the screen. */
  readonly height: number;
  /** What follows their count, on a heading of their own. Left out when the status row is above them. */
  readonly heading?: string;
}

/** The status row, the composer and the footer, with the blank rows between them. */
const ROWS_RESERVED = 8;

/** One live row for each sub-agent at work. They take at most half of the rows that are left. */
export function AgentRows({ agents, width, height, heading }: AgentRowsProps): ReactNode {
  if (agents.length === 0) return null;
  const maxRows = Math.max(1, Math.floor((height - ROWS_RESERVED) / 2));
  return (
    <>
      {heading !== undefined && <Gap />}
      <Rows lines={agentRowLines(agents, { width, maxRows, heading })} width={width} yields="last" keep="first" />
    </>
  );
}
