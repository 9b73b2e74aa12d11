import { remembering } from '../text/remember.js';

const ALIASES: Record<string, string> = {
  bash: 'sh zsh ksh shell fish bashrc zshrc',
  c: 'h',
  clojure: 'clj cljs edn',
  cpp: 'c++ cc cxx hpp hh hxx cu',
  csharp: 'cs c#',
  diff: 'patch',
  dockerfile: 'docker containerfile',
  dos: 'bat cmd',
  elixir: 'ex exs',
  erlang: 'erl',
  fsharp: 'fs',
  go: 'golang',
  graphql: 'gql',
  haskell: 'hs',
  ini: 'toml cfg env',
  javascript: 'js jsx mjs cjs',
  json: 'jsonc jsonl json5 ipynb',
  julia: 'jl',
  kotlin: 'kt kts',
  latex: 'tex',
  makefile: 'make mk',
  markdown: 'md mdx',
  objectivec: 'objc m mm',
  ocaml: 'ml',
  perl: 'pl pm',
  plaintext: 'txt',
  powershell: 'ps1 pwsh',
  protobuf: 'proto',
  python: 'py pyi python3',
  ruby: 'rb gemfile rakefile',
  rust: 'rs',
  typescript: 'ts tsx mts cts',
  xml: 'html htm xhtml svg vue svelte plist',
  yaml: 'yml',
};

/** The name that highlight.js would give a language's grammar. It may have no such grammar. */
export const grammarName = remembering((language: string): string => {
  const name = language.toLowerCase();
  return Object.entries(ALIASES).find(([, aliases]) => aliases.split(' ').includes(name))?.[0] ?? name;
});
