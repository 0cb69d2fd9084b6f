#!/usr/bin/env node
// The build replaces this file with a bundle of the whole program, which starts sooner than its modules do.
import './program.js';
