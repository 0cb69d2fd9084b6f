import { render } from 'preact';
import { App } from './app.js';
import { takeKeyFromAddress } from './server-key.js';

takeKeyFromAddress();
// An address that differs only after the # does not load the page again.
addEventListener('hashchange', () => takeKeyFromAddress() && location.reload());
render(<App />, document.body);
