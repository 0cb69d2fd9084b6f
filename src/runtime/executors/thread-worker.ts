// The build replaces this file with a bundle of every task, which starts sooner than their modules do.
export { default } from './run-shard.js';
