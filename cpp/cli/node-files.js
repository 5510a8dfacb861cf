// An Emscripten library for node_files.cpp and file_status.cpp. A failure here is met again, and worded, by its caller.
addToLibrary({
  node_file_size__deps: ["$UTF8ToString"],
  node_file_size__sig: "dp",
  node_file_size: (path) => {
    try {
      const status = fs.statSync(UTF8ToString(path));
      return status.isFile() ? status.size : 0;
    } catch {
      return 0;
    }
  },

  node_read_file__deps: ["$UTF8ToString"],
  node_read_file__sig: "dppd",
  node_read_file: (path, into, size) => {
    let descriptor;
    try {
      descriptor = fs.openSync(UTF8ToString(path));
      let filled = 0;
      for (let got = 1; got > 0 && filled < size; filled += got)
        got = fs.readSync(descriptor, HEAPU8.subarray(into + filled, into + size));
      return filled;
    } catch {
      return -1;
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor);
    }
  },

  // In place of Emscripten's own, which does nothing.
  fd_sync__deps: ["$FS", "$ERRNO_CODES"],
  fd_sync__async: false,
  fd_sync: (descriptor) => {
    try {
      fs.fsyncSync(FS.getStreamChecked(descriptor).nfd);
      return 0;
    } catch (error) {
      return ERRNO_CODES[error.code] ?? ERRNO_CODES.EIO;
    }
  },

  // Fills a FileStatus. The number of an inode can need all 64 bits.
  node_file_status__deps: ["$UTF8ToString"],
  node_file_status__sig: "vpp",
  node_file_status: (path, into) => {
    try {
      const own = fs.lstatSync(UTF8ToString(path), { bigint: true });
      const status = own.isSymbolicLink() ? fs.statSync(UTF8ToString(path), { bigint: true }) : own;
      const kind = status.isFile() ? 1 : status.isDirectory() ? 2 : 3;
      HEAPU64.set([status.dev, status.ino, status.size], into / 8);
      HEAPU32.set([kind, own.isSymbolicLink()], into / 4 + 6);
    } catch {
      // It stays unreachable.
    }
  },

  // Each name ends with a zero byte, and so does the list.
  node_list_directory__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  node_list_directory__sig: "pp",
  node_list_directory: (path) => {
    try {
      const names = fs.readdirSync(UTF8ToString(path));
      return stringToNewUTF8(names.map((name) => `${name}\0`).join(""));
    } catch {
      return 0;
    }
  },
});
