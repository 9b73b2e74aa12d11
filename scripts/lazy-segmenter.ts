/**
 * Stands for `Intl.Segmenter` in the bundle. Ink makes one as it loads, which costs 15 ms even if it is never used.
 * It is no class because esbuild would assign that late, after other chunks had copied the import.
 */
function LazySegmenter(...settings: ConstructorParameters<typeof Intl.Segmenter>): Pick<Intl.Segmenter, 'segment'> {
  let segmenter: Intl.Segmenter | undefined;
  return {
    segment(text) {
      segmenter ??= new globalThis.Intl.Segmenter(...settings);
      return segmenter.segment(text);
    },
  };
}

export { LazySegmenter as 'Intl.Segmenter' };
