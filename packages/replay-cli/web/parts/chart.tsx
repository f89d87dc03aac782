import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import UPlot from 'uplot';

/** Okabe and Ito's colours, which most people can tell apart, darkened to bear white text. Lines also differ in their dashes. */
const COLOURS = ['#0072b2', '#c05000', '#007a58', '#b0508a', '#8a6d00', '#71717a'];
const DASHES = [[], [8, 4], [2, 3], [12, 3, 2, 3], [5, 5], [14, 5]];
const BORDERS = ['solid', 'dashed', 'dotted', 'double', 'dashed', 'solid'];
const HEIGHT = 220;

export const colourOf = (index: number): string => COLOURS[index % COLOURS.length]!;

interface Props {
  readonly title: string;
  /** The name of the horizontal axis, and then of each series. */
  readonly labels: readonly string[];
  /** The horizontal values, and then each series. */
  readonly data: readonly (readonly number[])[];
  /** For bars in place of lines: what each stands for. */
  readonly bars?: readonly string[];
  /** The horizontal range and the height, where another chart must have the same. */
  readonly bounds?: { readonly x: readonly [number, number]; readonly y: number };
}

/** Lines or bars, as wide as their place. */
export function Chart({ title, labels, data, bars, bounds }: Props): JSX.Element {
  const place = useRef<HTMLDivElement>(null);
  const plot = useRef<UPlot | null>(null);
  useLayoutEffect(() => {
    const element = place.current!;
    const series = labels.slice(1).map((label, index): UPlot.Series => {
      const stroke = colourOf(index);
      return bars
        ? { label, stroke, fill: stroke, points: { show: false }, paths: UPlot.paths.bars!({ size: [0.85] }) }
        : { label, stroke, width: 2, dash: DASHES[index % DASHES.length], points: { show: false } };
    });
    const margin = (_: UPlot, first: number, last: number): UPlot.Range.MinMax => {
      const [min, max] = bounds?.x ?? [first, last];
      return bars ? [min - (max - min || 9) / 16, max + (max - min || 9) / 16] : [min, Math.max(max, min + 1)];
    };
    const scales = {
      x: { time: false, range: margin },
      y: { range: (_: UPlot, _min: number, max: number): UPlot.Range.MinMax => [0, (bounds?.y ?? max) * 1.05 || 1] },
    };
    const ink = {
      stroke: () => getComputedStyle(element).color,
      grid: { stroke: '#8883' },
      ticks: { stroke: '#8883' },
    };
    const made = new UPlot(
      {
        width: element.clientWidth,
        height: HEIGHT,
        scales,
        legend: { markers: { dash: (_, index) => BORDERS[(index - 1) % BORDERS.length]!, width: 3 } },
        axes: [
          {
            ...ink,
            incrs: [1, 2, 5].flatMap((n) => [1, 10, 100, 1e3, 1e4, 1e5, 1e6].map((m) => n * m)).sort((a, b) => a - b),
          },
          { ...ink, size: (_, values) => 28 + 7 * Math.max(3, ...(values ?? []).map(({ length }) => length)) },
        ],
        series: [
          { label: labels[0], ...(bars && { value: (_plot, _value, _series, at) => bars[at ?? -1] ?? '--' }) },
          ...series,
        ],
      },
      data as never,
      element,
    );
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() => made.setSize({ width: element.clientWidth, height: HEIGHT })),
    );
    observer.observe(element);
    plot.current = made;
    return () => {
      observer.disconnect();
      made.destroy();
    };
  }, [JSON.stringify(labels)]);
  useLayoutEffect(() => plot.current!.setData(data as never), [data]);
  return (
    <section class="panel">
      <h2>{title}</h2>
      <div class="chart" ref={place} />
    </section>
  );
}
