/** The fewest cycles that a timeline shows. */
export const closest = 16;

/** The window of whole cycles that a display's timelines share. */
export class Zoom {
  from: number;
  to: number;
  private readonly viewers: { show: () => void; point: (share?: number) => void }[] = [];

  constructor(
    readonly first: number,
    readonly last: number,
  ) {
    this.from = first;
    this.to = last;
  }

  get cycles(): number {
    return this.to - this.from;
  }

  watch(show: () => void, point: (share?: number) => void): void {
    this.viewers.push({ show, point });
  }

  set(from: number, to: number): void {
    const cycles = Math.min(Math.max(Math.round(to - from), closest), this.last - this.first);
    this.from = Math.min(Math.max(Math.round(from), this.first), this.last - cycles);
    this.to = this.from + cycles;
    for (const viewer of this.viewers) viewer.show();
  }

  /** Widens the window by a factor, keeping still the cycle that is a share of the way across. */
  scale(factor: number, share = 0.5): void {
    const cycles = Math.max(this.cycles * factor, closest);
    const from = this.from + (this.cycles - cycles) * share;
    this.set(from, from + cycles);
  }

  slide(share: number): void {
    this.set(this.from + share * this.cycles, this.to + share * this.cycles);
  }

  /** Marks a place in every timeline, or none. */
  point(share?: number): void {
    for (const viewer of this.viewers) viewer.point(share);
  }
}
