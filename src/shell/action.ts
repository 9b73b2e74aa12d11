/** One part of a command that only looks at files. */
export type Action =
  | { readonly kind: 'read'; readonly command: string; readonly name: string; readonly path: string }
  | { readonly kind: 'list'; readonly command: string; readonly path?: string }
  | { readonly kind: 'search'; readonly command: string; readonly query?: string; readonly path?: string };
