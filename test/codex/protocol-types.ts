// The types with which protocol-types.test.ts compares ours to Codex's. Each fault is a string that names it.
import type { Json } from '../../src/codex/params.js';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type ValueAt<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** The paths of our keys that Codex's type lacks. Assignability alone lets a misspelt optional key through. */
type StrayKeys<Ours, Theirs, Path extends string> = [Json] extends [Ours]
  ? never
  : Ours extends readonly (infer Entry)[]
    ? StrayKeys<Entry, ValueAt<Theirs, number>, `${Path}[]`>
    : Ours extends object
      ? string extends keyof Ours
        ? StrayKeys<Ours[keyof Ours], ValueAt<Theirs, string>, `${Path}.*`>
        : {
            [Key in keyof Ours & string]-?: Key extends KeysOf<Theirs>
              ? StrayKeys<Ours[Key], ValueAt<Theirs, Key>, `${Path}.${Key}`>
              : `${Path}.${Key} is unknown`;
          }[keyof Ours & string]
      : never;

/** Where Codex takes no parameters, it accepts an empty object. */
type Accepted<Theirs> = [Theirs] extends [undefined] ? Record<string, never> : Theirs;

export type SendFaults<Name extends string, Ours, Theirs> =
  ([Ours] extends [Accepted<Theirs>] ? never : `${Name} does not fit`) | StrayKeys<Ours, Theirs, Name>;

export type ReadFaults<Name extends string, Ours, Theirs> =
  ([Theirs] extends [Ours] ? never : `${Name} does not fit`) | StrayKeys<Ours, Theirs, Name>;

/** Compiles only if there are no faults. The compiler's message names them. */
export type None<Faults extends never> = Faults;
