// Loaded before the command, so that a test with no --seed plays the same game each time.
crypto.getRandomValues = (array) => array.fill(7);
