// The cells and the status row for another Ink app, drawn by that app's own React and Ink.
export {
  ActiveCells,
  type ActiveCellsProps,
  Cell,
  type CellProps,
  StatusRow,
  type StatusRowProps,
} from './embedded.js';
