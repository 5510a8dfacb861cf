// An Emscripten library for node_files.cpp. A failure here is met again, and worded, by its caller.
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

  // Each path ends with a zero byte, and so does the list.
  node_list_directory__deps: ["$UTF8ToString", "$stringToNewUTF8"],
  node_list_directory__sig: "pp",
  node_list_directory: (path) => {
    const walk = (folder) =>
      fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const inner = `${folder}${folder.endsWith("/") ? "" : "/"}${entry.name}`;
        if (entry.isDirectory()) return walk(inner);
        const target = entry.isSymbolicLink() ? fs.statSync(inner) : entry;
        return target.isFile() ? `${inner}\0` : [];
      });
    try {
      return stringToNewUTF8(walk(UTF8ToString(path)).join(""));
    } catch {
      return 0;
    }
  },
});
