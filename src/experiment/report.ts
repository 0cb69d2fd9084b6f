import { escapeXml } from '../formats/xml.js';
import { gainChart } from './chart.js';
import { CONFIGURATIONS } from './configurations.js';
import type { ExperimentResults } from './results.js';
import {
  describeOutcome,
  describeSetting,
  experimentTables,
  formatDirection,
  PAPER_METRICS,
  type ReportTable,
} from './tables.js';

const STYLE = `
:root { color-scheme: light dark; --page: #f6f5f1; --card: #fff; --ink: #1e2528; --faint: #626c70; --rule: #e2e0d8; }
@media (prefers-color-scheme: dark) {
  :root { --page: #15191b; --card: #1e2427; --ink: #e6e8e6; --faint: #9aa4a8; --rule: #323a3e; }
}
body { max-width: 1200px; margin: 0 auto; padding: 2.5rem 1rem; background: var(--page); color: var(--ink);
  font: 15px/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 0 0 .7rem; font-size: 1.02rem; }
section { flex: 1 1 520px; box-sizing: border-box; min-width: 0; padding: 1.1rem 1.3rem; overflow-x: auto;
  border: 1px solid var(--rule); border-radius: 10px; background: var(--card); }
main { display: flex; flex-wrap: wrap; gap: 1rem; }
.charts { display: grid; gap: 1rem 2.5rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 280px), 1fr)); }
.charts svg { max-width: 420px; }
.wide { flex-basis: 100%; }
.systems { display: flex; flex-wrap: wrap; gap: .2rem 1.6rem; margin: 0 0 1.5rem; padding: 0; list-style: none; }
table { width: 100%; border-collapse: collapse; font-size: .9rem; }
th, td { padding: .3rem .35rem; text-align: left; white-space: nowrap; }
th { color: var(--faint); font-weight: 500; }
td { border-top: 1px solid var(--rule); }
.number { text-align: right; }
.corpus { white-space: normal; overflow-wrap: anywhere; }
.aside { padding-left: 0; font-size: .8rem; }
.aside, .note, .systems, footer { color: var(--faint); font-size: .82rem; }
.systems b { color: var(--ink); }
.note { margin: .7rem 0 0; }
footer { margin-top: 1.5rem; overflow-wrap: anywhere; }
`;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'";

function tableSection({ title, note, columns, rows }: ReportTable): string {
  const row = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, i) => `<${tag} class="${columns[i].kind}"><bdi>${escapeXml(cell)}</bdi></${tag}>`).join('')}</tr>`;
  const headings = columns.map(({ heading }) => heading);
  return `<section>
<h2>${escapeXml(title)}</h2>
<table>
<thead>${row('th', headings)}</thead>
<tbody>
${rows.map((cells) => row('td', cells)).join('\n')}
</tbody>
</table>
${note && `<p class="note">${escapeXml(note)}</p>`}
</section>`;
}

/** One page with no script and nothing to fetch. */
export function reportHtml(results: ExperimentResults): string {
  const { directions, languages } = results;
  const title = escapeXml(`Does a parallel ${languages.source}–${languages.target} treebank help?`);
  const systems = Object.values(CONFIGURATIONS).map(
    ({ label, description }) => `<li><b>${label}</b> ${description}</li>`,
  );
  const charts = directions.map(
    (direction) => `<section class="wide">
<h2>${escapeXml(describeOutcome(direction))}</h2>
<div class="charts">
${PAPER_METRICS.map((name) => gainChart(direction, name, directions)).join('\n')}
</div>
<p class="note">Bars show the difference from WC,PC, and whiskers its 95% interval.</p>
</section>`,
  );
  const signatures = directions.flatMap((direction) =>
    Object.entries(direction.signatures).map(([name, signature]) =>
      escapeXml(`${formatDirection(direction.languages)} ${name}: ${signature}`),
    ),
  );
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title>
<style>${STYLE}</style>
</head>
<body>
<header>
<h1>${title}</h1>
<p>${escapeXml(describeSetting(results))}</p>
<ul class="systems">${systems.join('')}</ul>
</header>
<main>
${[...charts, ...experimentTables(results).map(tableSection)].join('\n')}
</main>
<footer>
<p>The experiment of Tinsley, Hearne and Way (2007), run by twinbank ${escapeXml(results.version)}.
The numbers of tables, figures and sections are that paper's.</p>
<details><summary>Score signatures</summary><p>${signatures.join('<br>\n')}</p></details>
</footer>
</body>
</html>
`;
}
