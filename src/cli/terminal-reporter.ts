import type { Reporter } from '../core/reporter.js';

const BAR_WIDTH = 24;
const REDRAW_MS = 80;
/** Without a terminal, progress is a plain line this often. */
const PLAIN_LINE_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

/** Draws progress and prints notes on standard error. */
export class TerminalReporter implements Reporter {
  private readonly stream = process.stderr;
  private drawnAt = performance.now();
  private barShown = false;
  /** Once results go to the terminal, a bar would be drawn among them. */
  showsProgress = true;

  constructor(private readonly quiet: boolean) {}

  progress(label: string, done: number, total?: number): void {
    // A stream has no end to show, and its results may be going to the same terminal.
    if (this.quiet || !this.showsProgress || !total) return;
    const now = performance.now();
    if (now - this.drawnAt < (this.stream.isTTY ? REDRAW_MS : PLAIN_LINE_MS)) return;
    this.drawnAt = now;
    const percent = `${Math.floor((100 * done) / total)}%`;
    if (!this.stream.isTTY) return void this.stream.write(`${label}: ${percent}\n`);
    const bar = '█'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    this.stream.write(CLEAR_LINE + `${bar} ${percent.padStart(4)} ${label}`.slice(0, (this.stream.columns || 80) - 1));
    this.barShown = true;
  }

  note(message: string): void {
    if (!this.quiet) this.line(message);
  }

  warn(message: string): void {
    this.line(`warning: ${message}`);
  }

  /** Takes the bar away, before other text is printed. */
  clear(): void {
    if (this.barShown) this.stream.write(CLEAR_LINE);
    this.barShown = false;
  }

  private line(text: string): void {
    this.clear();
    this.stream.write(`${text}\n`);
  }
}
