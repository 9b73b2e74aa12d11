const { FUZZ_RUNS, FUZZ_SEED } = process.env;

/** For `fc.assert`: a few runs from one seed. `FUZZ_RUNS` asks for more, from `FUZZ_SEED` or a fresh seed. */
export const FUZZ = {
  numRuns: Number(FUZZ_RUNS ?? 100),
  seed: Number(FUZZ_SEED ?? (FUZZ_RUNS ? Date.now() % 2 ** 31 : 1)),
};
