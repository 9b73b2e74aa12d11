import { createRequire, isBuiltin } from 'node:module';
import { relative } from 'node:path';
import type { Plugin } from 'esbuild';

/** Node's own modules come through `require`, each when the code that needs it first runs. */
export const requiredBuiltins: Plugin = {
  name: 'required-builtins',
  setup(build) {
    build.onResolve({ filter: /^[\w:/]+$/ }, ({ path, kind, importer }) => {
      if (!isBuiltin(path)) return undefined;
      if (kind === 'require-call') return { path, external: true };
      // Each importer gets a copy, as one that was shared would become a chunk of its own.
      return { path, namespace: 'builtin', suffix: `?${relative('.', importer)}` };
    });
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => {
      // Each name is read by itself, and only if it is used. Many are getters that load yet more of Node.
      const names = Object.keys(createRequire(import.meta.url)(path)).filter((name) => /^\w+$/.test(name));
      const exports = names.map(
        (name) => `const $${name} = /* @__PURE__ */ read('${name}'); export { $${name} as ${name} };`,
      );
      const head = `const builtin = require('${path}'); const read = (name) => builtin[name]; export default builtin;`;
      return { contents: [head, ...exports].join('\n') };
    });
  },
};

/** Packages that build a segmenter or large patterns as they load, with the functions that are taken from them. */
export const LAZY_PACKAGES: Record<string, readonly string[]> = {
  'string-width': ['default'],
  'wrap-ansi': ['default'],
  'cli-truncate': ['default'],
  '@alcalzone/ansi-tokenize': ['tokenize', 'styledCharsFromTokens', 'styledCharsToString'],
};

/** Loads each of those when one of its functions is first called, which a usual session never does. */
export function lazyPackages(locate: (name: string) => string): Plugin {
  return {
    name: 'lazy-packages',
    setup(build) {
      const filter = new RegExp(`^(${Object.keys(LAZY_PACKAGES).join('|')})$`);
      build.onResolve({ filter: /./, namespace: 'lazy' }, ({ path }) => ({ path, external: true }));
      build.onResolve({ filter }, ({ path }) => ({ path, namespace: 'lazy' }));
      build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
        const forward = (name: string): string =>
          `const $${name} = (...args) => require('${locate(path)}').${name}(...args); export { $${name} as ${name} };`;
        return { contents: LAZY_PACKAGES[path]?.map(forward).join('\n') };
      });
    },
  };
}
