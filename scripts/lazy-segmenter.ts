/** Stands for `Intl.Segmenter` in the bundle. Ink makes one as it loads, which costs 15 ms even if it is never used. */
class LazySegmenter {
  private segmenter: Intl.Segmenter | undefined;
  private readonly settings: ConstructorParameters<typeof Intl.Segmenter>;

  constructor(...settings: ConstructorParameters<typeof Intl.Segmenter>) {
    this.settings = settings;
  }

  segment(text: string): Intl.Segments {
    this.segmenter ??= new globalThis.Intl.Segmenter(...this.settings);
    return this.segmenter.segment(text);
  }
}

export { LazySegmenter as 'Intl.Segmenter' };
