import { createRequire } from 'node:module';

/** Loads a dependency synchronously when it is first needed, so that start-up does not pay for it. */
export function load<Module>(name: string): Module {
  return createRequire(import.meta.url)(name);
}
