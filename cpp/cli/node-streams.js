// Linked into the build for Node. Emscripten takes the standard streams for terminals, every other
// file for seekable, and hides the environment. This makes them behave as they do natively.
const RETRY_MILLISECONDS = 2;

// By default V8 optimises so eagerly that compiling takes a third of a short merge's time.
require("node:v8").setFlagsFromString("--wasm-tiering-budget=50000000");

// Merely asking for process.stdout would make a pipe non-blocking.
const columns = () => (require("node:tty").isatty(1) ? `${process.stdout.columns}` : "");

Module.preRun = [() => Object.assign(ENV, { COLUMNS: columns() }, process.env)];

Module.onRuntimeInitialized = () => {
  const { isatty } = require("node:tty");
  const { fstatSync } = require("node:fs");
  const neverSignalled = new Int32Array(new SharedArrayBuffer(4));

  for (const descriptor of [0, 1, 2]) FS.getStream(descriptor).tty = isatty(descriptor);

  const open = FS.open;
  FS.open = (...args) => {
    const stream = open(...args);
    const status = fstatSync(stream.nfd);
    stream.seekable = status.isFile() || status.isDirectory();
    stream.tty = isatty(stream.nfd);
    return stream;
  };

  for (const operation of ["read", "write"]) {
    const attempt = FS[operation];
    FS[operation] = (...args) => {
      for (;;) {
        try {
          return attempt(...args);
        } catch (error) {
          // A parent that is Node too, such as npx, can leave a shared pipe non-blocking.
          if (error.errno !== ERRNO_CODES.EAGAIN) throw error;
          Atomics.wait(neverSignalled, 0, 0, RETRY_MILLISECONDS);
        }
      }
    };
  }
};
