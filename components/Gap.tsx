import { memo, type ReactNode } from 'react';
import { BLANK } from '../src/text/line.js';
import { Rows } from './Rows.js';

const ONE_BLANK = [BLANK];

/** A blank row that a short screen does without. */
export const Gap = memo(function Gap(): ReactNode {
  return <Rows lines={ONE_BLANK} width={1} yields="next" />;
});
