import { memo, type ReactNode } from 'react';
import type { ViewContext } from '../src/view/context.js';
import { type Footer as FooterFacts, footerLine } from '../src/view/footer.js';
import { Rows } from './Rows.js';

/** The model, the folder and the modes, under the composer. */
export const Footer = memo(function Footer({
  view,
  ...footer
}: FooterFacts & { readonly view: ViewContext }): ReactNode {
  return <Rows lines={[footerLine(footer, view)]} width={view.width} />;
});
