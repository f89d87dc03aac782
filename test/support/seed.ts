import fc from 'fast-check';

fc.configureGlobal({ seed: 2004, numRuns: 60 });
