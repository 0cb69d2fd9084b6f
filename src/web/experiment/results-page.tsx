import type { VNode } from 'preact';
import { gainChart } from '../../experiment/chart.js';
import { CONFIGURATIONS } from '../../experiment/configurations.js';
import { describeOutcome, describeSetting, PAPER_METRICS, type ReportTable } from '../../experiment/tables.js';
import type { ExperimentReply } from '../../server/api.js';
import { useReply } from '../client.js';
import { Await } from '../parts/states.js';
import { href } from '../route.js';
import { describeWinner } from './winner.js';

function Table({ table: { title, note, columns, rows } }: { readonly table: ReportTable }): VNode {
  return (
    <section class="card">
      <h2>{title}</h2>
      <table>
        <thead>
          <tr>
            {columns.map(({ heading, kind }, column) => (
              <th key={column} class={`${kind}-cell`}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells) => (
            <tr key={cells}>
              {cells.map((cell, column) => (
                <td key={column} class={`${columns[column].kind}-cell`}>
                  <bdi>{cell}</bdi>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {note && <p class="note">{note}</p>}
    </section>
  );
}

export function ResultsPage(): VNode {
  return (
    <main class="page results">
      <Await reply={useReply<ExperimentReply>('experiment')}>
        {({ results, tables }) => (
          <>
            <header>
              <div>
                <h1>Does the treebank help?</h1>
                <p class="quiet">{describeSetting(results)}</p>
              </div>
              <div class="legend">
                {Object.values(CONFIGURATIONS).map(({ label, description }) => (
                  <p key={label}>
                    <b>{label}</b> {description}
                  </p>
                ))}
              </div>
            </header>
            {results.directions.map((direction) => (
              <section key={direction.name} class="card">
                <h2>{describeOutcome(direction)}</h2>
                <p class="winner">{describeWinner(direction.systems)}</p>
                <div
                  class="charts"
                  // A chart is made of numbers and fixed labels: it holds none of the user's text.
                  dangerouslySetInnerHTML={{
                    __html: PAPER_METRICS.map((name) => gainChart(direction, name, results.directions)).join(''),
                  }}
                />
                <p class="note">
                  Bars show the difference from WC,PC, and whiskers its 95% interval.{' '}
                  <a href={href('outputs', { direction: direction.name })}>Compare the outputs</a>
                </p>
              </section>
            ))}
            <div class="tables">
              {tables.map((table) => (
                <Table key={table.title} table={table} />
              ))}
            </div>
          </>
        )}
      </Await>
    </main>
  );
}
