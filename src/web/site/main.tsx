import { render } from 'preact';
import { Page } from './page.js';

const notServed = (
  <p class="problem" role="alert">
    A browser will not run this translator from a file. Put its folder on a web server, and open it there.
  </p>
);

render(location.protocol === 'file:' ? notServed : <Page />, document.body);
